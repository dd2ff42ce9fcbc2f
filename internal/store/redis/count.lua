-- Adds a match to a game's standings once, or drops the players who have not played since it.
-- KEYS: the tallies (player → standing as JSON), the ranks (in text order), the match's mark
-- ARGV: count or drop, the match's standings as JSON, when it ended, the mark's life
local tallies, ranks, mark = unpack(KEYS)
local counting, ended = ARGV[1] == 'count', tonumber(ARGV[3])
if counting and not redis.call('SET', mark, 1, 'NX', 'PX', ARGV[4]) then return 0 end

-- The twin of Standing.Rank, followed by the standing itself.
local function rank(t, text) return string.format('%09d%09d', 999999999 - t.won, t.lost) .. t.id .. ' ' .. text end

for _, add in ipairs(cjson.decode(ARGV[2])) do
  local text = redis.call('HGET', tallies, add.id)
  local t = text and cjson.decode(text) or {id = add.id, won = 0, lost = 0, draw = 0, played = 0}
  if text and (counting or t.played <= ended) then
    redis.call('ZREM', ranks, rank(t, text))
    redis.call('HDEL', tallies, t.id)
  end
  if counting then
    t.name, t.played = add.name, math.max(t.played, ended)
    t.won, t.lost, t.draw = t.won + add.won, t.lost + add.lost, t.draw + add.draw
    text = cjson.encode(t)
    redis.call('HSET', tallies, t.id, text)
    redis.call('ZADD', ranks, 0, rank(t, text))
  end
end
return 1
