-- One node's heartbeat. It renews the node, brings its players and its part of
-- the lobby up to date, gives up on dead nodes, and echoes through the node's channel.
-- KEYS: nodes (node → "beat served serial format games..."), online (player → how many nodes have them),
--       names (player → name, if listed), listings (node → its rooms), the format version,
--       the service (when any node was last up, and since when one always has been)
-- ARGV: the beat as JSON; the prefix of the nodes' sets of players, which share the keys' slot
-- Returns the time, 1 if the node must restate its players, the hash of nodes, and since when there has been service.
local nodes, online, names, listings, format, service = unpack(KEYS)
local beat, sets, time = cjson.decode(ARGV[1]), ARGV[2], now()

local function depart(node, player)
  if redis.call('SREM', sets .. node, player) == 1 and redis.call('HINCRBY', online, player, -1) <= 0 then
    redis.call('HDEL', online, player)
    redis.call('HDEL', names, player)
  end
end

local function empty(node)
  for _, player in ipairs(redis.call('SMEMBERS', sets .. node)) do depart(node, player) end
end

local function remove(node)
  empty(node)
  redis.call('HDEL', nodes, node)
  redis.call('HDEL', listings, node)
end

-- The rooms of a game that no other node has have not been served until now.
local function bringsAGame(others)
  local had = {}
  for _, state in pairs(others) do
    for game in string.gmatch(state, '%S+') do had[game] = true end
  end
  for game in string.gmatch(beat.games, '%S+') do
    if not had[game] then return true end
  end
  return false
end

local all, live = redis.call('HGETALL', nodes), {}
for i = 1, #all, 2 do live[all[i]] = all[i + 1] end
local endsGap = not live[beat.node] and bringsAGame(live)
local served, serial = string.match(live[beat.node] or '0 0 0', '%d+ (%d+) (%d+)')
local missed = not beat.restating and tonumber(serial) ~= beat.serial - 1
live[beat.node] = string.format('%d %d %d %d %s', time, beat.serving and time or served, beat.serial, beat.format, beat.games)
redis.call('HSET', nodes, beat.node, live[beat.node])

if beat.restating then empty(beat.node) end
for player, name in pairs(beat.players) do
  if name == '' then
    depart(beat.node, player)
  else
    if redis.call('SADD', sets .. beat.node, player) == 1 then redis.call('HINCRBY', online, player, 1) end
    if name == ' ' then redis.call('HDEL', names, player) else redis.call('HSET', names, player, name) end
  end
end

local renewing, reply = beat.renewing or missed, {}
if renewing then
  redis.call('SET', format, beat.format, 'NX')
  redis.call('HSET', listings, beat.node, beat.listing)
end
for node, state in pairs(live) do
  local silent = time - tonumber(string.match(state, '%d+'))
  if beat.judging and silent > beat.dead_after or beat.leaving and node == beat.node then
    remove(node)
  else
    table.insert(reply, node)
    table.insert(reply, state)
    -- The sets expire together with the counts, or a count could outlive the set that explains it.
    if renewing then redis.call('PEXPIRE', sets .. node, beat.life) end
  end
end
if renewing then
  for i = 1, 4 do redis.call('PEXPIRE', KEYS[i], beat.life) end
end

local last, since = string.match(redis.call('GET', service) or '0 0', '(%d+) (%d+)')
last, since = tonumber(last), tonumber(since)
if endsGap or beat.working and time - last > beat.max_pause then since = time end
if beat.working then last = time end
if endsGap or beat.working then
  redis.call('SET', service, string.format('%d %d', last, since), 'PX', beat.life)
end

redis.call('PUBLISH', beat.channel, 'b')
return {time, missed and 1 or 0, reply, since}
