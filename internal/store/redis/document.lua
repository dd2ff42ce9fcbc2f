-- Replaces a document, if it is still as the writer read it.
-- KEYS: the document
-- ARGV: 1 to overwrite whatever is there; what it was, and what it is to be, either empty for none; its life, or 0
-- Returns 1, or 0 if it has changed.
local document, overwrite, old, data, life = KEYS[1], unpack(ARGV)
if overwrite ~= '1' and (redis.call('GET', document) or '') ~= old then return 0 end
if data == '' then
  redis.call('DEL', document)
elseif life == '0' then
  redis.call('SET', document, data)
else
  redis.call('SET', document, data, 'PX', life)
end
return 1
