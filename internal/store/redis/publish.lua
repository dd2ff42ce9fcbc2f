-- Publishes a message from the slot of a key.
-- KEYS: any key
-- ARGV: the channel, the message
return redis.call('PUBLISH', ARGV[1], ARGV[2])
