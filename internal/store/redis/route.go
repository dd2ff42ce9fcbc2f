package redis

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

var (
	errSettling    = errors.New("the nodes are writing back what Redis may have lost")
	errReconnected = errors.New("the connection to Redis was lost")
)

// masterConns has one connection for each master.
type masterConns struct {
	mu       sync.RWMutex
	byMaster map[string]*masterConn
	started  bool
}

// openConns opens a connection to every master, so that each is watched from the start.
func (s *Store) openConns(ctx context.Context) error {
	s.conns.byMaster = map[string]*masterConn{}
	for i := range 256 {
		if _, err := s.route(ctx, s.key("probe", strconv.Itoa(i), "")); err != nil {
			return err
		}
	}
	s.conns.mu.Lock()
	defer s.conns.mu.Unlock()
	s.conns.started = true
	if only := s.conns.byMaster[""]; only != nil {
		s.client.AddHook(redialGuard{only})
	}
	return nil
}

func (s *Store) route(ctx context.Context, key string) (*masterConn, error) {
	master := ""
	if cluster, ok := s.client.(*goredis.ClusterClient); ok {
		client, err := cluster.MasterForKey(ctx, key)
		if err != nil {
			return nil, err
		}
		master = client.Options().Addr
	}
	s.conns.mu.RLock()
	m := s.conns.byMaster[master]
	s.conns.mu.RUnlock()
	if m != nil {
		return m, nil
	}
	return s.openConn(master, key[:strings.Index(key, "}")+1]+":probe")
}

func (s *Store) openConn(master, probeKey string) (*masterConn, error) {
	s.conns.mu.Lock()
	defer s.conns.mu.Unlock()
	if s.closed() {
		return nil, errClosed
	}
	if s.conns.byMaster[master] == nil {
		m := &masterConn{s: s, probeKey: probeKey, wake: make(chan struct{}, 1)}
		if s.conns.started { // a promoted replica, which may lack writes
			m.settled = time.Now().Add(settleTime)
			s.noteGap()
		}
		s.conns.byMaster[master] = m
		s.running.Go(m.run)
	}
	return s.conns.byMaster[master], nil
}

// send starts a call on its key's connection.
func (s *Store) send(c *call) *call {
	m, err := s.route(context.Background(), c.key())
	if c.err = err; err != nil {
		return c
	}
	return m.send(c)
}

func (s *Store) do(c *call) (reply, error) { return s.send(c).wait() }

// doAll makes calls in no order, sharing round trips.
func (s *Store) doAll(calls ...*call) (err error) {
	for _, c := range calls {
		s.send(c)
	}
	for _, c := range calls {
		if _, failure := c.wait(); failure != nil {
			err = failure
		}
	}
	return err
}

// connState is the state of a key's connection.
func (s *Store) connState(key string) (settle time.Duration, down error) {
	m, err := s.route(context.Background(), key)
	if err != nil {
		return 0, store.Unavailable(err)
	}
	settle, down = m.state()
	return settle, store.Unavailable(down)
}

// Ready implements [store.Store].
func (s *Store) Ready() error {
	s.conns.mu.RLock()
	defer s.conns.mu.RUnlock()
	for _, m := range s.conns.byMaster {
		if settle, down := m.state(); down != nil {
			return store.Unavailable(down)
		} else if settle > 0 {
			return store.Unavailable(errSettling)
		}
	}
	return nil
}

// redialGuard makes a lost connection an outage. go-redis would dial again
// without a word, and what answers may be a restarted Redis or a promoted
// replica. A Cluster needs no guard: there either makes calls fail for seconds.
type redialGuard struct{ conn *masterConn }

func (g redialGuard) DialHook(dial goredis.DialHook) goredis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		if _, down := g.conn.state(); down == nil {
			return nil, errReconnected
		}
		return dial(ctx, network, addr)
	}
}

func (redialGuard) ProcessHook(next goredis.ProcessHook) goredis.ProcessHook { return next }

func (redialGuard) ProcessPipelineHook(next goredis.ProcessPipelineHook) goredis.ProcessPipelineHook {
	return next
}
