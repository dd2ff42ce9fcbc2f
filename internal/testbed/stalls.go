package testbed

import (
	"os"
	"sync"
	"time"
)

const (
	// A beat sleeps and then syncs a file, which a quiet machine does within usualBeat.
	beatSleep, usualBeat = 10 * time.Millisecond, 15 * time.Millisecond
	// stallMemory covers a test's measurement and the scene that led to it.
	stallMemory = 20 * time.Second
)

// Stalls measures the time that a busy processor or disk takes from a program
// that has almost nothing to do. A server cannot be blamed for that much.
type Stalls struct {
	mu     sync.Mutex
	stalls []stall
}

type stall struct{ from, to time.Time }

// Watch measures until the process ends, by writing to scratch.
func (s *Stalls) Watch(scratch *os.File) {
	for began := time.Now(); ; {
		time.Sleep(beatSleep)
		// A failure only makes the beat quick, which excuses nothing.
		_, _ = scratch.WriteAt([]byte{0}, 0)
		_ = scratch.Sync()
		due, now := began.Add(usualBeat), time.Now()
		if now.After(due) {
			s.mu.Lock()
			s.stalls = append(s.stalls, stall{due, now})
			s.mu.Unlock()
		}
		began = now
	}
}

// Worst gives the most time that was lost in any recent span of this length.
func (s *Stalls) Worst(span time.Duration) (worst time.Duration) {
	time.Sleep(usualBeat) // A stall is noted only once it has ended.
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, first := range s.stalls {
		if time.Since(first.to) > span+stallMemory {
			continue
		}
		lost, end := time.Duration(0), first.from.Add(span)
		for _, next := range s.stalls[i:] {
			lost += max(0, min(next.to.Sub(next.from), end.Sub(next.from)))
		}
		worst = max(worst, lost)
	}
	return worst
}
