-- Schedules a job, or moves or drops one that has been claimed.
-- KEYS: the kinds (scored by a time no later than their first job), the jobs of one kind (keys, scored by when they are due)
-- ARGV: the kind, the key, its time or 0 to drop it, and for a claimed job the end of its lease and the claim's number
local kinds, jobs = unpack(KEYS)
local kind, key, at, lease, claim = unpack(ARGV)
if lease then
  -- A claimed job's time has the claim's number as its fraction, so that no later schedule or claim can pass for it.
  if tonumber(redis.call('ZSCORE', jobs, key)) ~= tonumber(lease .. '.' .. claim) then return 0 end
  if at == '0' then return redis.call('ZREM', jobs, key) end
  at = at .. '.' .. claim
end
redis.call('ZADD', jobs, at, key)
redis.call('ZADD', kinds, 'LT', at, kind)
return 1
