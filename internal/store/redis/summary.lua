-- Passes a room's summary to every node.
-- KEYS: nodes
-- ARGV: the prefix of the nodes' channels, the summary
for _, node in ipairs(redis.call('HKEYS', KEYS[1])) do
  redis.call('PUBLISH', ARGV[1] .. node, 'u - ' .. ARGV[2])
end
return 1
