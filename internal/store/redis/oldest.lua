-- Reads the filings that ended first. It gives the time too, since the
-- heartbeat, which is a write, brings none from a full Redis.
-- KEYS: the filings
-- ARGV: how many to read
-- Returns the time and the filings.
return {now(), redis.call('ZRANGE', KEYS[1], 0, ARGV[1] - 1)}
