-- Passes a message to the other nodes in a room, and detaches the sender if it is leaving.
-- KEYS: the room's viewers
-- ARGV: 1 if leaving, the prefix of the nodes' channels, the sender's node, the message
local leaving, channels, sender, message = unpack(ARGV)
if leaving == '1' then redis.call('HDEL', KEYS[1], sender) end
tell(KEYS[1], channels, sender, message)
return 1
