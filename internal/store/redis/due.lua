-- Schedules a key in an index of things due, or claims those that are due.
-- KEYS: the index (keys, scored by when they are due)
-- ARGV: schedule, the key, its time, and the least time for which it must be kept; or claim, how many, and the lease
-- Returns the keys claimed.
local index, time = KEYS[1], now()
if ARGV[1] == 'claim' then
  local keys = redis.call('ZRANGEBYSCORE', index, '-inf', time, 'LIMIT', 0, ARGV[2])
  for _, key in ipairs(keys) do redis.call('ZADD', index, 'XX', time + ARGV[3], key) end
  return keys
end
redis.call('ZADD', index, ARGV[3], ARGV[2])
local life = math.max(ARGV[3] - time, tonumber(ARGV[4])) + 300000
if redis.call('PTTL', index) < life then redis.call('PEXPIRE', index, life) end
return {}
