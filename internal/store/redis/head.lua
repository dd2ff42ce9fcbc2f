-- Reads a journal's head, or sets it.
-- KEYS: the journal, its viewers, its head (the id of the entry at which it is current, a space, the data)
-- ARGV: nothing to read it; or the id of the writer's last entry, and the data
-- Returns, to a reader, the start of the last entry, the head and the viewers; or nothing if there is no such journal.
local journal, viewers, head = unpack(KEYS)
local last = redis.call('LINDEX', journal, -1)
if not last then return {} end
if #ARGV == 0 then return {string.sub(last, 1, 44), redis.call('GET', head), redis.call('HGETALL', viewers)} end
if string.sub(last, 1, 16) == ARGV[1] then redis.call('SET', head, ARGV[1] .. ' ' .. ARGV[2], 'PX', math.max(1, redis.call('PTTL', journal))) end
return {}
