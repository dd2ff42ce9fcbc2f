-- States who is in a room on one node, and reads the room.
-- KEYS: the journal, the room's viewers (a hash by node, with the field gap)
-- ARGV: the id of the caller's last entry, its viewers, 1 if it has had a gap, the hash's life,
--       the prefix of the nodes' channels, the caller's node, the room, dead nodes to drop...
-- Returns the time, the hash, and the journal unless the caller has it.
local journal, viewers = KEYS[1], KEYS[2]
local known, here, gap, life, channels, caller, room = unpack(ARGV, 1, 7)
local time = now()

-- Only a node that has had a player in the room can make a gap in its service.
local function hasPlayers(stated) return stated and string.find(stated, '"online":[', 1, true) ~= nil end

local before = redis.call('HGET', viewers, caller)
local unserved, changed = gap == '1' and (hasPlayers(before) or hasPlayers(here)), before ~= here
for i = 8, #ARGV do
  local stated = redis.call('HGET', viewers, ARGV[i])
  if stated then
    unserved, changed = unserved or hasPlayers(stated), true
    redis.call('HDEL', viewers, ARGV[i])
    redis.call('PUBLISH', channels .. ARGV[i], 's ' .. room) -- it may have woken since
  end
end
if unserved then redis.call('HSET', viewers, 'gap', string.format('%d', time)) end
if unserved or changed then
  redis.call('HSET', viewers, caller, here)
  tell(viewers, channels, caller, 's', room)
end
redis.call('PEXPIRE', viewers, life)

local reply = {time, redis.call('HGETALL', viewers)}
if string.sub(redis.call('LINDEX', journal, -1) or '0000000000000000', 1, 16) ~= known then
  reply[3] = redis.call('LRANGE', journal, 0, -1)
end
return reply
