-- Reads who is online, and the nodes' parts of the lobby.
-- KEYS: online, names, listings
-- ARGV: how many players to name
-- Returns the number online, ids and names in turn, and the listings.
local online, names, listings = unpack(KEYS)
return {redis.call('HLEN', online), redis.call('HSCAN', names, 0, 'COUNT', ARGV[1])[2], redis.call('HVALS', listings)}
