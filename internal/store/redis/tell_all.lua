-- Passes a message to every other live node.
-- KEYS: nodes
-- ARGV: the prefix of the nodes' channels, the sender's node, the message
tell(KEYS[1], unpack(ARGV))
return 1
