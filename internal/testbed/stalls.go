package testbed

import (
	"os"
	"sync"
	"time"
)

// A beat sleeps and then syncs a file, which a quiet machine does within usualBeat.
const beatSleep, usualBeat = 10 * time.Millisecond, 15 * time.Millisecond

// Stalls measures the time that a busy processor or disk takes from a program
// that has almost nothing to do. A server cannot be blamed for that much.
type Stalls struct {
	mu      sync.Mutex
	stalls  []Span
	watched time.Time // until when
}

// Span is a stretch of time.
type Span struct{ From, To time.Time }

// Length is negative if the span ends before it begins.
func (s Span) Length() time.Duration { return s.To.Sub(s.From) }

// Watch measures until the process ends, by writing to scratch.
func (s *Stalls) Watch(scratch *os.File) {
	for began := time.Now(); ; {
		time.Sleep(beatSleep)
		// A failure only makes the beat quick, which excuses nothing.
		_, _ = scratch.WriteAt([]byte{0}, 0)
		_ = scratch.Sync()
		due, now := began.Add(usualBeat), time.Now()
		s.mu.Lock()
		if now.After(due) {
			s.stalls = append(s.stalls, Span{due, now})
		}
		s.watched = now
		s.mu.Unlock()
		began = now
	}
}

// During gives the time that was lost within a span.
func (s *Stalls) During(span Span) (lost time.Duration) {
	// A stall is noted only once it has ended.
	for noted := false; !noted; time.Sleep(beatSleep) {
		s.mu.Lock()
		noted = s.watched.After(span.To)
		s.mu.Unlock()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, stall := range s.stalls {
		from, to := max(0, stall.From.Sub(span.From)), min(span.Length(), stall.To.Sub(span.From))
		lost += max(0, to-from)
	}
	return lost
}
