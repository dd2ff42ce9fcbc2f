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
)

var (
	errSettling    = errors.New("the nodes are writing back what Redis may have lost")
	errReconnected = errors.New("the connection to Redis was lost")
)

// lanes has one lane for each master.
type lanes struct {
	mu       sync.RWMutex
	byMaster map[string]*lane
	started  bool
}

// openLanes opens a lane to every master, so that each is watched from the start.
func (s *Store) openLanes(ctx context.Context) error {
	s.lanes.byMaster = map[string]*lane{}
	for i := range 256 {
		if _, err := s.route(ctx, s.key("probe", strconv.Itoa(i), "")); err != nil {
			return err
		}
	}
	s.lanes.mu.Lock()
	defer s.lanes.mu.Unlock()
	s.lanes.started = true
	if only := s.lanes.byMaster[""]; only != nil {
		s.client.AddHook(redialGuard{only})
	}
	return nil
}

func (s *Store) route(ctx context.Context, key string) (*lane, error) {
	master := ""
	if cluster, ok := s.client.(*goredis.ClusterClient); ok {
		client, err := cluster.MasterForKey(ctx, key)
		if err != nil {
			return nil, err
		}
		master = client.Options().Addr
	}
	s.lanes.mu.RLock()
	l := s.lanes.byMaster[master]
	s.lanes.mu.RUnlock()
	if l != nil {
		return l, nil
	}
	return s.openLane(master, key[:strings.Index(key, "}")+1]+":probe")
}

func (s *Store) openLane(master, probeKey string) (*lane, error) {
	s.lanes.mu.Lock()
	defer s.lanes.mu.Unlock()
	select {
	case <-s.stop:
		return nil, errClosed
	default:
	}
	if s.lanes.byMaster[master] == nil {
		l := &lane{s: s, probeKey: probeKey, wake: make(chan struct{}, 1)}
		if s.lanes.started { // a promoted replica, which may lack writes
			l.settled = time.Now().Add(settleTime)
			s.noteGap()
		}
		s.lanes.byMaster[master] = l
		s.running.Go(l.run)
	}
	return s.lanes.byMaster[master], nil
}

// send starts a call on its key's lane.
func (s *Store) send(c *call) *call {
	l, err := s.route(context.Background(), c.key())
	if c.err = err; err != nil {
		return c
	}
	return l.send(c)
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

// laneState is the state of a key's lane.
func (s *Store) laneState(key string) (settle time.Duration, down error) {
	l, err := s.route(context.Background(), key)
	if err != nil {
		return 0, err
	}
	return l.state()
}

// Ready implements [store.Store].
func (s *Store) Ready() error {
	s.lanes.mu.RLock()
	defer s.lanes.mu.RUnlock()
	for _, l := range s.lanes.byMaster {
		if settle, down := l.state(); down != nil {
			return down
		} else if settle > 0 {
			return errSettling
		}
	}
	return nil
}

// redialGuard makes a lost connection an outage. go-redis would dial again
// without a word, and what answers may be a restarted Redis or a promoted
// replica. A Cluster needs no guard: there either makes calls fail for seconds.
type redialGuard struct{ lane *lane }

func (g redialGuard) DialHook(dial goredis.DialHook) goredis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		if _, down := g.lane.state(); down == nil {
			return nil, errReconnected
		}
		return dial(ctx, network, addr)
	}
}

func (redialGuard) ProcessHook(next goredis.ProcessHook) goredis.ProcessHook { return next }

func (redialGuard) ProcessPipelineHook(next goredis.ProcessPipelineHook) goredis.ProcessPipelineHook {
	return next
}
