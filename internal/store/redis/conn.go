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

// masterConn is the connection to one master. Calls that arrive while others are away share
// the next round trip. After a failure they are refused at once, until a probe
// gets through; so a frozen master costs one wait, and only its own rooms.
type masterConn struct {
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

func (m *masterConn) send(c *call) *call {
	m.mu.Lock()
	defer m.mu.Unlock()
	if c.err = m.down; c.err == nil {
		c.done.Add(1)
		m.waiting = append(m.waiting, c)
		select {
		case m.wake <- struct{}{}:
		default:
		}
	}
	return c
}

// state gives how much longer the connection is settling, or why it is down.
func (m *masterConn) state() (settle time.Duration, down error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(0, time.Until(m.settled)), m.down
}

func (m *masterConn) run() {
	probe := time.NewTimer(probeEvery)
	defer probe.Stop()
	for {
		select {
		case <-m.s.stop:
			m.fail(errClosed)
			return
		case <-m.wake:
			runtime.Gosched() // lets the rooms that are about to call share this round trip
			for batch := m.take(); len(batch) > 0; batch = m.take() {
				m.carry(batch)
			}
		case <-probe.C:
			probe.Reset(m.probe())
		}
	}
}

func (m *masterConn) take() []*call {
	m.mu.Lock()
	defer m.mu.Unlock()
	n := min(len(m.waiting), maxBatch)
	batch := m.waiting[:n:n]
	m.waiting = m.waiting[n:]
	if len(m.waiting) == 0 {
		m.waiting = nil
	}
	return batch
}

func (m *masterConn) carry(batch []*call) {
	if err := exchange(m.s.client, batch); err != nil {
		m.fail(err)
	}
	for _, c := range batch {
		c.done.Done()
	}
}

// probe is a write, because a replica or a full Redis still answers PING.
func (m *masterConn) probe() (next time.Duration) {
	if err := exchange(m.s.client, []*call{command("set", m.probeKey, 1, "px", time.Minute.Milliseconds())}); err != nil {
		m.fail(err)
		if cluster, ok := m.s.client.(*goredis.ClusterClient); ok {
			cluster.ReloadState(context.Background()) // a dead master doesn't say who has taken its place
		}
		return retryEvery
	}
	m.mu.Lock()
	wasDown := m.down != nil
	m.down = nil
	if wasDown {
		m.settled = time.Now().Add(settleTime)
	}
	m.mu.Unlock()
	if wasDown {
		m.s.cfg.Log.Info().Msg("Redis answers again")
		m.s.noteGap()
	}
	return probeEvery
}

func (m *masterConn) fail(cause error) {
	m.mu.Lock()
	wasUp, waiting := m.down == nil, m.waiting
	m.down, m.waiting = cause, nil
	m.mu.Unlock()
	for _, c := range waiting {
		c.err = cause
		c.done.Done()
	}
	if wasUp && !errors.Is(cause, errClosed) {
		m.s.cfg.Log.Error().Err(cause).Msg("Redis is not taking writes; requests are refused until it does")
		m.s.cfg.OnOutage()
	}
}

// exchange makes one round trip, and gives an error if it shows an outage.
func exchange(client goredis.UniversalClient, batch []*call) (outage error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := client.Pipeline()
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
		return exchange(client, unknown)
	}
	return outage
}

// isScriptFault is true of an error in Lua, which a damaged value can cause.
func isScriptFault(err error) bool { return goredis.HasErrorPrefix(err, "user_script") }
