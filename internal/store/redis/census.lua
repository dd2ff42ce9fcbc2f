-- Reads what the lobby is made from.
-- KEYS: names, listings, the queue
-- ARGV: how many players to name, how long a ticket lasts
-- Returns the number online, ids and names in turn, the listings and the tickets.
local names, listings, queue = unpack(KEYS)
local time, tickets = now(), {}
for _, text in ipairs(redis.call('HVALS', queue)) do
  if time - cjson.decode(text).stated <= tonumber(ARGV[2]) then table.insert(tickets, text) end
end
return {redis.call('HLEN', names), redis.call('HSCAN', names, 0, 'COUNT', ARGV[1])[2], redis.call('HVALS', listings), tickets}
