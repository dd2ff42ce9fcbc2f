-- Reads which games each node has.
-- KEYS: nodes
-- ARGV: the prefix of the nodes' lists of games, which share the key's slot
-- Returns nodes and their games in turn. A node of the first release states none, and gets '?'.
local peers = {}
for _, node in ipairs(redis.call('HKEYS', KEYS[1])) do
  table.insert(peers, node)
  table.insert(peers, redis.call('GET', ARGV[1] .. node) or '?')
end
return peers
