-- What every script begins with.

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- tell publishes a message, given in parts, to every node in a room but the sender.
local function tell(viewers, channels, sender, ...)
  for _, node in ipairs(redis.call('HKEYS', viewers)) do
    if node ~= sender and node ~= 'gap' then
      redis.call('PUBLISH', channels .. node, table.concat({...}, ' '))
    end
  end
end

