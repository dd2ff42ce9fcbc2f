package redis

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	// callTimeout lets a request be refused within 3 s.
	callTimeout = 2 * time.Second
	// settleTime is how long after an outage nodes only write back what Redis lost.
	settleTime = 2 * time.Second
	probeEvery = 500 * time.Millisecond
	retryEvery = 100 * time.Millisecond
	maxBatch   = 512
)

var errClosed = errors.New("the store is closed")

// call is one command on its way to Redis and back.
type call struct {
	args   []any
	keyAt  int8
	script *script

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
	return c.reply, c.err
}

// lane is the way to one master. Calls that arrive while others are away share
// the next round trip. After a failure they are refused at once, until a probe
// gets through; so a frozen master costs one wait, and only its own rooms.
type lane struct {
	// Set once.
	s        *Store
	probeKey string
	wake     chan struct{}

	// Guarded by mu.
	mu      sync.Mutex
	waiting []*call
	down    error
	settled time.Time
}

func (l *lane) send(c *call) *call {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.err = l.down; c.err == nil {
		c.done.Add(1)
		l.waiting = append(l.waiting, c)
		select {
		case l.wake <- struct{}{}:
		default:
		}
	}
	return c
}

// state gives how much longer the lane is settling, or why it is down.
func (l *lane) state() (settle time.Duration, down error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(0, time.Until(l.settled)), l.down
}

func (l *lane) run() {
	probe := time.NewTimer(probeEvery)
	defer probe.Stop()
	for {
		select {
		case <-l.s.stop:
			l.fail(errClosed)
			return
		case <-l.wake:
			runtime.Gosched() // lets the rooms that are about to call share this round trip
			for batch := l.take(); len(batch) > 0; batch = l.take() {
				l.carry(batch)
			}
		case <-probe.C:
			probe.Reset(l.probe())
		}
	}
}

func (l *lane) take() []*call {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := min(len(l.waiting), maxBatch)
	batch := l.waiting[:n:n]
	l.waiting = l.waiting[n:]
	if len(l.waiting) == 0 {
		l.waiting = nil
	}
	return batch
}

func (l *lane) carry(batch []*call) {
	if err := l.exchange(batch); err != nil {
		l.fail(err)
	}
	for _, c := range batch {
		c.done.Done()
	}
}

// probe is a write, because a replica or a full Redis still answers PING.
func (l *lane) probe() (next time.Duration) {
	if err := l.exchange([]*call{command("set", l.probeKey, 1, "px", time.Minute.Milliseconds())}); err != nil {
		l.fail(err)
		if cluster, ok := l.s.client.(*goredis.ClusterClient); ok {
			cluster.ReloadState(context.Background()) // a dead master doesn't say who has taken its place
		}
		return retryEvery
	}
	l.mu.Lock()
	wasDown := l.down != nil
	l.down = nil
	if wasDown {
		l.settled = time.Now().Add(settleTime)
	}
	l.mu.Unlock()
	if wasDown {
		l.s.cfg.Log.Info().Msg("Redis answers again")
		l.s.noteGap()
	}
	return probeEvery
}

func (l *lane) fail(cause error) {
	l.mu.Lock()
	wasUp, waiting := l.down == nil, l.waiting
	l.down, l.waiting = cause, nil
	l.mu.Unlock()
	for _, c := range waiting {
		c.err = cause
		c.done.Done()
	}
	if wasUp && !errors.Is(cause, errClosed) {
		l.s.cfg.Log.Error().Err(cause).Msg("Redis is not taking writes; requests are refused until it does")
		l.s.cfg.OnOutage()
	}
}

// exchange makes one round trip, and gives an error if it shows an outage.
func (l *lane) exchange(batch []*call) (outage error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := l.s.client.Pipeline()
	cmds := make([]*goredis.Cmd, len(batch))
	for i, c := range batch {
		cmds[i] = goredis.NewCmd(ctx, c.args...)
		cmds[i].SetFirstKeyPos(c.keyAt)
		_ = pipe.Process(ctx, cmds[i]) // only queues it
	}
	_, failure := pipe.Exec(ctx)

	var unknown []*call
	for i, c := range batch {
		switch c.reply.value, c.err = cmds[i].Result(); {
		case c.err == nil && c.reply.value == nil: // never sent
			c.err, outage = fmt.Errorf("no reply from Redis: %w", failure), failure
		case c.err == nil || errors.Is(c.err, goredis.Nil):
			c.err = nil
		case goredis.HasErrorPrefix(c.err, "NOSCRIPT"):
			c.args[0], c.args[1] = "eval", c.script.source
			unknown = append(unknown, c)
		case !goredis.HasErrorPrefix(c.err, "WRONGTYPE") && !isScriptFault(c.err):
			outage = c.err
		}
	}
	if outage == nil && len(unknown) > 0 {
		return l.exchange(unknown)
	}
	return outage
}

// isScriptFault is true of an error in Lua, which a damaged value can cause.
func isScriptFault(err error) bool { return goredis.HasErrorPrefix(err, "user_script") }
