-- States, restates or withdraws a ticket, and pairs it if it can.
-- KEYS: the queue (player → ticket), which is small: a ticket waits only while it has no match
-- ARGV: the ticket as JSON, its node, the room for a pairing or nothing to withdraw,
--       the prefix of the tickets' outcomes, which share the queue's slot, the prefix of the nodes' channels,
--       how long a ticket is fresh, how long it lasts, how long its outcome does
-- Returns the pairing as JSON, 'queued' if another connection has the place, or 'waiting'.
local queue, ticket = KEYS[1], cjson.decode(ARGV[1])
local node, room, outcomes, channels = unpack(ARGV, 2, 5)
local fresh, life, outcomeLife = tonumber(ARGV[6]), tonumber(ARGV[7]), ARGV[8]
local time = now()

local function settle(settled, outcome)
  redis.call('SET', outcomes .. settled.id, outcome, 'PX', outcomeLife)
  redis.call('HDEL', queue, settled.player.id)
  if settled.id ~= ticket.id then redis.call('PUBLISH', channels .. settled.node, 'q') end
end

local outcome = redis.call('GET', outcomes .. ticket.id)
if outcome then return outcome end

local own, alike, latest = nil, {}, 0
for _, text in ipairs(redis.call('HVALS', queue)) do
  local other = cjson.decode(text)
  other.alike, latest = other.game == ticket.game and other.options == ticket.options and other.clock == ticket.clock, math.max(latest, other.place)
  if time - other.stated > life then
    redis.call('HDEL', queue, other.player.id)
  elseif other.player.id == ticket.player.id then
    own = other
  elseif other.alike and time - other.stated <= fresh then
    table.insert(alike, other)
  end
end

if room == '' then
  if own and own.id == ticket.id then settle(own, 'queued') end
  return 'waiting'
end
if own and own.id ~= ticket.id then
  if own.conn ~= ticket.conn and not ticket.replace and time - own.stated <= fresh then return 'queued' end
  settle(own, 'queued')
end

ticket.node, ticket.stated = node, time
ticket.place = own and own.alike and own.place or ticket.front and -time or latest + 1
table.insert(alike, ticket)
if #alike < ticket.seats then
  redis.call('HSET', queue, ticket.player.id, cjson.encode(ticket))
  redis.call('PEXPIRE', queue, life)
  return 'waiting'
end

table.sort(alike, function(a, b) return a.place < b.place end)
local players = {}
for seat = 1, ticket.seats do players[seat] = alike[seat].player end
local pairing = cjson.encode({room = room, players = players})
for seat = 1, ticket.seats do settle(alike[seat], pairing) end
return redis.call('GET', outcomes .. ticket.id) or 'waiting'
