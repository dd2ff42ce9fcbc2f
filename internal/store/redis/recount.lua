-- States anew how many spectators a node has in a room, and tells the other nodes, which need not read the room for it.
-- KEYS: the room's viewers
-- ARGV: the prefix of the nodes' channels, the sender's node, the room, its viewers, how many of them are spectators
local channels, sender, room, here, spectators = unpack(ARGV)
if redis.call('HEXISTS', KEYS[1], sender) == 1 then
  redis.call('HSET', KEYS[1], sender, here)
  tell(KEYS[1], channels, sender, 'w', room, sender, spectators)
end
return 1
