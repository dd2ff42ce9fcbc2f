-- One node's heartbeat. It renews the node, brings its players and its part of
-- the lobby up to date, gives up on dead nodes, and echoes through the node's channel.
-- KEYS: nodes (node → "beat served serial"), online (player → how many nodes have them),
--       names (player → name), listings (node → its rooms), the format version,
--       the service (when any node was last at work, and since when one always has been)
-- ARGV: the beat as JSON; the prefixes of the nodes' sets of players and of their games, which share the keys' slot
-- Returns the time, 1 if the node must restate its players, the hash of nodes, and since when there has been service.
local nodes, online, names, listings, format, service = unpack(KEYS)
local beat, sets, games, time = cjson.decode(ARGV[1]), ARGV[2], ARGV[3], now()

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
  redis.call('DEL', games .. node)
end

redis.call('SET', format, beat.format, 'NX')
local served, serial = string.match(redis.call('HGET', nodes, beat.node) or '0 0 0', '%d+ (%d+) (%d+)')
redis.call('HSET', nodes, beat.node, string.format('%d %d %d', time, beat.serving and time or served, beat.serial))
redis.call('HSET', listings, beat.node, beat.listing)
redis.call('SET', games .. beat.node, beat.games, 'PX', beat.life)
if beat.restating then empty(beat.node) end
for player, name in pairs(beat.players) do
  if name == '' then
    depart(beat.node, player)
  else
    if redis.call('SADD', sets .. beat.node, player) == 1 then redis.call('HINCRBY', online, player, 1) end
    redis.call('HSET', names, player, name)
  end
end

-- All of these expire together, or a count could outlive the set that explains it.
local all = redis.call('HGETALL', nodes)
for i = 1, #all, 2 do
  local node, silent = all[i], time - tonumber(string.match(all[i + 1], '%d+'))
  if beat.judging and silent > beat.dead_after or beat.leaving and node == beat.node then
    remove(node)
  else
    redis.call('PEXPIRE', sets .. node, beat.life)
  end
end
for i = 1, 4 do redis.call('PEXPIRE', KEYS[i], beat.life) end
redis.call('PEXPIRE', format, beat.format_life)

local last, since = string.match(redis.call('GET', service) or '0 0', '(%d+) (%d+)')
last, since = tonumber(last), tonumber(since)
if beat.working then
  if time - last > beat.max_pause then since = time end
  redis.call('SET', service, string.format('%d %d', time, since), 'PX', beat.life)
end

redis.call('PUBLISH', beat.channel, 'b')
local missed = not beat.restating and tonumber(serial) ~= beat.serial - 1
return {time, missed and 1 or 0, redis.call('HGETALL', nodes), since}
