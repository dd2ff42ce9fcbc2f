package redis

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	beatEvery = 500 * time.Millisecond
	deadAfter = 3 * time.Second
	// gapGrace is the time that a node's rooms have to record its gap, before it tells others that it serves.
	gapGrace = time.Second
	// sickAfter is how long a node that beats, but does not serve, holds up the rooms that wait for players.
	sickAfter = 10 * time.Second
	// sweepBeats is how often each room syncs for no reason: once a minute.
	sweepBeats = 120
	// renewBeats is how often an idle node restates what would otherwise expire: every 10 s.
	renewBeats = 20
	// presenceLife is how long what nodes restate lasts without them.
	presenceLife = 5 * time.Minute
)

// health is what this node knows of its own service, and of the other nodes'.
type health struct {
	clock atomic.Pointer[store.Reckoning]
	// since is when the last time with no node at work ended.
	since atomic.Int64

	// Guarded by mu.
	mu          sync.Mutex
	echoed      time.Time
	gaps        int
	lastGap     time.Time
	lastServing time.Time
	// served has every live node, with when it last said that it was serving.
	served map[string]time.Time
	// anyGap is when a node was last seen to stand still or to have gone.
	anyGap int64
}

// Now implements [store.Store].
func (s *Store) Now() int64 {
	if r := s.health.clock.Load(); r != nil {
		return r.At(time.Now())
	}
	return 0
}

// readClock tells the time until the first heartbeat does, which a full Redis refuses.
func (s *Store) readClock() error {
	asked := time.Now()
	now, err := s.readClient().Time(context.Background()).Result()
	s.health.clock.Store(new(store.Reckoning{}.Corrected(now.UnixMilli(), asked)))
	return err
}

// heartbeat is the argument of beat.lua.
type heartbeat struct {
	Node    string `json:"node"`
	Channel string `json:"channel"`
	Games   string `json:"games"`
	Working bool   `json:"working"` // it can store moves
	Serving bool   `json:"serving"` // and its rooms know of any gap
	Judging bool   `json:"judging"`
	Leaving bool   `json:"leaving"`
	changes

	Format    int   `json:"format"`
	Life      int64 `json:"life"`
	DeadAfter int64 `json:"dead_after"`
	MaxPause  int64 `json:"max_pause"`
}

func (s *Store) beatLoop() {
	for n := 0; s.pause(beatEvery); n++ {
		_ = s.beat(false) // its connection reports a failure
		s.health.mu.Lock()
		deaf := time.Since(s.health.echoed) > store.MaxPause
		s.health.mu.Unlock()
		s.stale(func(j *journal) bool { return deaf || j.sweep == n%sweepBeats })
	}
}

func (s *Store) beat(leaving bool) error {
	s.roster.beating.Lock()
	defer s.roster.beating.Unlock()
	if s.roster.left {
		return errClosed
	}
	s.roster.left = leaving
	_, serving := s.service()
	text, _ := json.Marshal(heartbeat{
		Node: s.node, Channel: s.channels + s.node, Games: strings.Join(s.cfg.Games, " "), changes: s.roster.take(),
		Working: s.Ready() == nil, Serving: serving, Leaving: leaving,
		Judging: s.hubSettled(), // after an outage every node looks dead
		Format:  store.Format,
		Life:    presenceLife.Milliseconds(), DeadAfter: deadAfter.Milliseconds(), MaxPause: store.MaxPause.Milliseconds(),
	})
	sent := time.Now()
	got, err := s.do(beatScript.with(6,
		s.hub("nodes"), s.hub("online"), s.hub("names"), s.hub("listings"), s.hub("format"), s.hub("service"),
		text, s.hub("players:")))
	if err != nil {
		return err
	}
	clock := cmp.Or(s.health.clock.Load(), &store.Reckoning{})
	s.health.clock.Store(new(clock.Corrected(got.at(0).int(), sent)))
	if since := got.at(3).int(); s.health.since.Swap(since) != since {
		s.stale(everyRoom)
	}
	if got.at(1).int() == 1 {
		s.roster.restate()
		s.noteGap()
	}
	served := map[string]time.Time{}
	for node, state := range got.at(2).pairs {
		var beat, at int64
		_, _ = fmt.Sscan(state, &beat, &at)
		served[node] = sent.Add(time.Duration(at-got.at(0).int()) * time.Millisecond)
	}
	s.noteNodes(served)
	return nil
}

func (s *Store) noteNodes(served map[string]time.Time) {
	s.health.mu.Lock()
	anyGone := false
	for node := range s.health.served {
		at, live := served[node]
		if !live || time.Since(at) > store.MaxPause && time.Since(at) < sickAfter {
			s.health.anyGap = s.Now()
		}
		anyGone = anyGone || !live
	}
	s.health.served = served
	s.health.mu.Unlock()
	if anyGone { // it may have died between storing something and publishing it
		s.Missed()
	}
	if s.hubSettled() {
		s.stale(func(j *journal) bool { return j.sharedWithAnyBut(served) })
	}
}

// isLive reports whether a node was there at the last heartbeat.
func (s *Store) isLive(node string) bool {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	_, live := s.health.served[node]
	return live
}

// everywhere gives a status's AnyGap and Lag.
func (s *Store) everywhere() (anyGap int64, lag time.Duration) {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	for _, at := range s.health.served {
		if since := time.Since(at); since < sickAfter {
			lag = max(lag, since)
		}
	}
	return s.health.anyGap, lag
}

func (s *Store) noteEcho() {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	if !s.health.echoed.IsZero() && time.Since(s.health.echoed) > store.MaxPause {
		s.gap()
	}
	s.health.echoed = time.Now()
}

// noteGap says that this node has not been serving, and has every room catch up.
func (s *Store) noteGap() {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	s.gap()
}

func (s *Store) gap() {
	s.health.gaps++
	s.health.lastGap, s.health.anyGap = time.Now(), s.Now()
	s.Missed()
	s.stale(everyRoom)
}

// service counts this node's gaps, and says whether it has been serving since the last.
func (s *Store) service() (gaps int, serving bool) {
	ready := s.Ready() == nil
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	serving = ready && time.Since(s.health.echoed) <= store.MaxPause && time.Since(s.health.lastGap) > gapGrace
	if serving || s.health.lastServing.IsZero() {
		s.health.lastServing = time.Now()
	}
	return s.health.gaps, serving
}

// servedUntil is for a node that is not serving. It takes MaxPause to notice that.
func (s *Store) servedUntil() time.Time {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	return s.health.lastServing.Add(-store.MaxPause)
}

// Drain implements [store.Store]. Each room records the gap as its players go.
func (s *Store) Drain() {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	s.health.gaps++
}

// lastServed gives when another node last said that it was serving, or that it is dead.
func (s *Store) lastServed(node string) (at time.Time, dead bool) {
	s.health.mu.Lock()
	at, known := s.health.served[node]
	s.health.mu.Unlock()
	if known || !s.hubSettled() {
		return at, false
	}
	exists, err := s.do(command("hexists", s.hub("nodes"), node)) // it may be newer than the last beat
	return at, err == nil && exists.int() == 0
}

func (s *Store) hubSettled() bool {
	settle, down := s.connState(s.hub("nodes"))
	return settle == 0 && down == nil
}
