-- Appends entries to a room's journal, if it still ends where the writer thinks.
-- KEYS: the journal, its viewers, its head
-- ARGV: the journal's life, the prefix of the nodes' channels, the writer's node, the room,
--       the id of the writer's last entry, 1 to cut, 1 if the life is new, the head or nothing, the entries...
-- Returns the time, or 0 if the journal has moved on.
local journal, viewers, head = unpack(KEYS)
local life, channels, writer, room, after, cut, newLife, data = unpack(ARGV, 1, 8)

-- The index is a string because Redis is slow to print a number.
local last = redis.call('LINDEX', journal, '-1') or '0000000000000000'
if string.sub(last, 1, 16) ~= after then return 0 end

local time, entry = now()
for i = 9, #ARGV do
  entry = ARGV[i]
  if string.sub(entry, 18, 30) == '0000000000000' then
    entry = string.sub(entry, 1, 17) .. string.format('%013d', time) .. string.sub(entry, 31)
  end
  redis.call('RPUSH', journal, entry)
end
-- A script is not rolled back, so the old entries go only once the new ones are in.
if cut == '1' then redis.call('LTRIM', journal, 8 - #ARGV, '-1') end
if data ~= '' then redis.call('SET', head, '- ' .. data) end
-- The life has minutes to spare, so once in 100 s is enough.
if cut == '1' or newLife == '1' or data ~= '' or string.sub(last, 18, 25) ~= string.sub(entry, 18, 25) then
  redis.call('PEXPIRE', journal, life)
  redis.call('PEXPIRE', head, life)
end

-- A node that hears only the last of several entries finds that it doesn't follow, and syncs.
tell(viewers, channels, writer, 'e', room, after, entry)
return time
