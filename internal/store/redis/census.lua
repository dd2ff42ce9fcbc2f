-- Reads who is online, and the nodes' parts of the lobby.
-- KEYS: names, listings
-- ARGV: how many players to name
-- Returns the number online, ids and names in turn, and the listings.
local names, listings = unpack(KEYS)
return {redis.call('HLEN', names), redis.call('HSCAN', names, 0, 'COUNT', ARGV[1])[2], redis.call('HVALS', listings)}
