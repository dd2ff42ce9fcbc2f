-- Claims the jobs of one kind that are due.
-- KEYS: as for schedule.lua
-- ARGV: the kind, how many, the lease, the number of the claim
-- Returns the end of the lease, and the keys claimed.
local kinds, jobs = unpack(KEYS)
local kind, most, lease, claim = unpack(ARGV)
local time = now()
local keys = redis.call('ZRANGEBYSCORE', jobs, '-inf', time, 'LIMIT', 0, most)
for _, key in ipairs(keys) do redis.call('ZADD', jobs, 'XX', string.format('%d.%s', time + lease, claim), key) end
local first = redis.call('ZRANGE', jobs, 0, 0, 'WITHSCORES')[2]
if first then redis.call('ZADD', kinds, 'XX', first, kind) else redis.call('ZREM', kinds, kind) end
return {time + lease, keys}
