package redis

import (
	"errors"
	"regexp"

	goredis "github.com/redis/go-redis/v9"
)

var (
	// Redis 6.2 starts every error of a script like this. Later versions start with the cause.
	scriptPreamble = regexp.MustCompile(`^ERR Error running script \(.*?\): (@user_script: ?\d+: )+-?`)
	// A damaged value gives WRONGTYPE or an error in Lua. The last two are what
	// a script is told when it reaches for a key in a slot that is being moved.
	keyFault = regexp.MustCompile(`^(ERR )?(WRONGTYPE|user_script|TRYAGAIN)|non local key|rehashing of the slot`)
)

// replyError is a [goredis.Error].
type replyError string

func (e replyError) Error() string { return string(e) }
func (replyError) RedisError()     {}

// withCauseFirst makes a script's error read the same from every version of Redis.
func withCauseFirst(err error) error {
	if isReply(err) && scriptPreamble.MatchString(err.Error()) {
		return replyError(scriptPreamble.ReplaceAllString(err.Error(), ""))
	}
	return err
}

// isReply is true of an error that Redis sent, which shows that it can be reached.
func isReply(err error) bool {
	_, ok := errors.AsType[goredis.Error](err)
	return ok
}

// isKeyFault is true of an error that concerns one call's keys, and so is no outage.
func isKeyFault(err error) bool { return isReply(err) && keyFault.MatchString(err.Error()) }

func isFull(err error) bool       { return goredis.HasErrorPrefix(err, "OOM") }
func isSlotMoving(err error) bool { return goredis.HasErrorPrefix(err, "TRYAGAIN") }
