package redis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

// callTimeout lets a request be refused within 3 s.
const callTimeout = 2 * time.Second

// call is one command on its way to Redis and back.
type call struct {
	args    []any
	keyAt   int8
	resends int8
	script  *script

	reply reply
	err   error
	done  sync.WaitGroup
}

// followedBy makes a new call with more arguments.
func (c *call) followedBy(args []any) *call {
	return &call{args: slices.Concat(c.args, args), keyAt: c.keyAt, script: c.script}
}

func (c *call) key() string { return c.args[c.keyAt].(string) }

func (c *call) wait() (reply, error) {
	c.done.Wait()
	return c.reply, store.Unavailable(c.err)
}

// roundTrip leaves each call with its reply or its error, and gives an error if one shows an outage.
func roundTrip(client goredis.UniversalClient, batch []*call) (outage error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := client.Pipeline()
	cmds := make([]pipedCmd, len(batch))
	for i, c := range batch {
		cmds[i].Cmd = goredis.NewCmd(ctx, c.args...)
		cmds[i].SetFirstKeyPos(c.keyAt)
		_ = pipe.Process(ctx, cmds[i]) // only queues it
	}
	_, failure := pipe.Exec(ctx)

	var unloaded []*call
	for i, c := range batch {
		switch c.reply.value, c.err = cmds[i].Val(), withCauseFirst(cmds[i].Err()); {
		case c.err == nil && c.reply.value == nil: // never sent
			c.err, outage = fmt.Errorf("no reply from Redis: %w", failure), failure
		case c.err == nil || errors.Is(c.err, goredis.Nil):
			c.err = nil
		case goredis.HasErrorPrefix(c.err, "NOSCRIPT"):
			c.args[0], c.args[1] = "eval", c.script.source
			unloaded = append(unloaded, c)
		case !isKeyFault(c.err):
			outage = c.err
		}
	}
	if outage == nil && len(unloaded) > 0 {
		return roundTrip(client, unloaded)
	}
	return outage
}

// pipedCmd keeps go-redis from sending a whole batch again, after a pause,
// because the slot of its first call is being moved.
type pipedCmd struct{ *goredis.Cmd }

func (c pipedCmd) NoRetry() bool { return isSlotMoving(c.Err()) }
