-- States, restates or withdraws a ticket, and reads no other player's.
-- KEYS: the queue (player → ticket), the last place that was given out
-- ARGV: the prefix of the tickets' outcomes, which share the queue's slot, the prefix of the nodes' channels,
--       how long a ticket is fresh, how long an outcome lasts,
--       the ticket as JSON, its node or nothing to withdraw, how long a ticket lasts
-- Returns the pairing as JSON, 'queued' if another connection has the place, or 'waiting'.
local queue, last = unpack(KEYS)
local outcomes, channels, fresh, outcomeLife, text, node, life = unpack(ARGV)
local ticket, time = cjson.decode(text), now()

local outcome = redis.call('GET', outcomes .. ticket.id)
if outcome then return outcome end

local own = redis.call('HGET', queue, ticket.player.id)
own = own and cjson.decode(own)

if node == '' then
  if own and own.id == ticket.id then
    redis.call('SET', outcomes .. own.id, 'queued', 'PX', outcomeLife)
    redis.call('HDEL', queue, own.player.id)
  end
  return 'waiting'
end
if own and own.id ~= ticket.id then
  if own.conn ~= ticket.conn and not ticket.replace and time - own.stated <= tonumber(fresh) then return 'queued' end
  redis.call('SET', outcomes .. own.id, 'queued', 'PX', outcomeLife)
  redis.call('PUBLISH', channels .. own.node, 'p queue -')
end

ticket.node, ticket.stated, ticket.since = node, time, time
if own and own.game == ticket.game and own.options == ticket.options and own.clock == ticket.clock then
  ticket.place, ticket.since = own.place, own.since
elseif ticket.front then
  ticket.place = -time
else
  ticket.place = math.max(time, (redis.call('GET', last) or 0) + 1)
  redis.call('SET', last, string.format('%d', ticket.place), 'PX', outcomeLife)
end
redis.call('HSET', queue, ticket.player.id, cjson.encode(ticket))
redis.call('PEXPIRE', queue, life)
return 'waiting'
