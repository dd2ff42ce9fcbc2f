package redis

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	// settleTime is how long after an outage nodes only write back what Redis lost.
	settleTime = 2 * time.Second
	probeEvery = 500 * time.Millisecond
	retryEvery = 100 * time.Millisecond
	// maxResends lets a call wait a second for its slot to be moved.
	maxResends = 10
	maxBatch   = 512
)

var errClosed = errors.New("the store is closed")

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
				m.sendBatch(batch)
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

func (m *masterConn) sendBatch(batch []*call) {
	if err := roundTrip(m.s.client, batch); err != nil {
		m.fail(err)
	}
	for _, c := range batch {
		if isSlotMoving(c.err) && c.resends < maxResends {
			c.resends++
			m.s.running.Go(func() { m.resend(c) })
		} else {
			c.done.Done()
		}
	}
}

// resend holds one call back for a while, and lets the calls for other slots go on.
func (m *masterConn) resend(c *call) {
	defer c.done.Done()
	if m.s.pause(retryEvery) {
		m.s.send(c)
	}
}

// probe is a write, because a replica or a full Redis still answers PING.
func (m *masterConn) probe() (next time.Duration) {
	if err := roundTrip(m.s.client, []*call{command("set", m.probeKey, 1, "px", time.Minute.Milliseconds())}); err != nil {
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
	if wasUp && !m.s.closed() { // closing cuts the round trip that is under way
		message := "Redis is not taking writes; requests are refused until it does"
		if isFull(cause) {
			message = "Redis is full, so requests are refused; raise its maxmemory, or drop old records with --keep"
		}
		m.s.cfg.Log.Error().Err(cause).Msg(message)
		m.s.cfg.OnOutage()
	}
}
