-- Adds a line with a life to an index, and drops some of the lines that have expired.
-- KEYS: the index, the same lines scored by when they expire
-- ARGV: the line, its life
local index, expiries = unpack(KEYS)
local line, life, time = ARGV[1], tonumber(ARGV[2]), now()
local expired = redis.call('ZRANGEBYSCORE', expiries, '-inf', time, 'LIMIT', 0, 100)
if #expired > 0 then
  redis.call('ZREM', index, unpack(expired))
  redis.call('ZREM', expiries, unpack(expired))
end
redis.call('ZADD', index, 0, line)
redis.call('ZADD', expiries, time + life, line)
life = math.max(life, redis.call('PTTL', expiries))
redis.call('PEXPIRE', index, life)
redis.call('PEXPIRE', expiries, life)
return 1
