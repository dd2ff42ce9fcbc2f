package embedded

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const pulseEvery = 250 * time.Millisecond

var errDiskFull = store.Unavailable(errors.New("the data directory's disk is nearly full"))

// pulse notices when the node cannot serve: its disk is nearly full, or the
// process stood still.
type pulse struct {
	full atomic.Bool

	mu       sync.Mutex
	lastBeat int64
	gap      int64
}

// Ready implements [store.Store].
func (s *Store) Ready() error {
	if s.full.Load() {
		return errDiskFull
	}
	return s.usable()
}

func (s *Store) pulseLoop() {
	ticker := time.NewTicker(pulseEvery)
	defer ticker.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-s.failed.Done():
			s.reportFailure()
			return
		case <-ticker.C:
			if s.checkDirectory() != nil {
				continue
			}
			s.repairTables()
			s.beat()
			s.writes.flush()
			s.expireOutcomes()
		}
	}
}

func (s *Store) beat() {
	usage, err := s.fs.GetDiskUsage(s.dir)
	full := err == nil && spareBytes(usage) < 0
	if full && !s.full.Swap(true) {
		s.cfg.Log.Error().Str("data", s.dir).Msg("the disk is nearly full; moves are refused until there is room")
		s.cfg.OnOutage()
	}
	if full {
		return
	}

	s.pulse.mu.Lock()
	now := s.Now()
	wasFull := s.full.Swap(false)
	interrupted := wasFull || now-s.lastBeat > store.MaxPause.Milliseconds()
	s.lastBeat = now
	if interrupted {
		s.gap = now
	}
	s.pulse.mu.Unlock()

	if wasFull {
		s.cfg.Log.Info().Msg("the disk has room again")
	}
	if interrupted {
		for _, j := range s.attached.Range {
			j.(*journal).listener.Stale()
		}
	}
}

func (s *Store) status() store.Status {
	s.pulse.mu.Lock()
	defer s.pulse.mu.Unlock()
	status := store.Status{Now: s.Now(), Gap: s.gap, Served: s.lastBeat, Durable: true}
	if s.Ready() == nil && status.Now-s.lastBeat <= store.MaxPause.Milliseconds() {
		status.Served = status.Now
	}
	return status
}
