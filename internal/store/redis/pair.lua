-- Takes tickets out of the queue and gives each the pairing as its outcome, if all are there and fresh.
-- KEYS: the queue (player → ticket)
-- ARGV: the prefix of the tickets' outcomes, which share the queue's slot, the prefix of the nodes' channels,
--       how long a ticket is fresh, how long an outcome lasts, the pairing as JSON, and each player's ticket's id
local outcomes, channels, fresh, outcomeLife, pairing = unpack(ARGV)
local time, tickets = now(), {}
for seat, player in ipairs(cjson.decode(pairing).players) do
  local text = redis.call('HGET', KEYS[1], player.id)
  local ticket = text and cjson.decode(text)
  if not ticket or ticket.id ~= ARGV[5 + seat] or time - ticket.stated > tonumber(fresh) then return 0 end
  tickets[seat] = ticket
end
for _, ticket in ipairs(tickets) do
  redis.call('SET', outcomes .. ticket.id, pairing, 'PX', outcomeLife)
  redis.call('HDEL', KEYS[1], ticket.player.id)
  redis.call('PUBLISH', channels .. ticket.node, 'p queue -')
end
return 1
