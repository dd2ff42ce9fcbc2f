-- Reads the queue, and drops the tickets that have lapsed.
-- KEYS: the queue (player → ticket)
-- ARGV: how lately a ticket must have been stated to be read, how long a ticket lasts
-- Returns the tickets, in no order.
local time, within, life, tickets = now(), tonumber(ARGV[1]), tonumber(ARGV[2]), {}
for _, text in ipairs(redis.call('HVALS', KEYS[1])) do
  -- Decoding costs several times as much. No name can pose as the field, since its quotes are escaped.
  local _, colon = string.find(text, '"stated":', 1, true)
  local age = time - string.match(text, '%d+', colon)
  if age > life then
    redis.call('HDEL', KEYS[1], cjson.decode(text).player.id)
  elseif age <= within then
    tickets[#tickets + 1] = text
  end
end
return tickets
