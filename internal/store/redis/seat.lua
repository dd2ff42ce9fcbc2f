-- Notes or forgets that a player may have a seat in a room.
-- KEYS: the player's notes (rooms, scored by when they were noted)
-- ARGV: note, the room and the life of a note; or forget, the room and the least age to forget
local notes, verb, room, span = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = now()
if verb == 'note' then
  redis.call('ZADD', notes, time, room)
  redis.call('ZREMRANGEBYSCORE', notes, 0, time - span)
  redis.call('PEXPIRE', notes, span)
elseif tonumber(redis.call('ZSCORE', notes, room) or 0) <= time - span then
  redis.call('ZREM', notes, room)
end
return 1
