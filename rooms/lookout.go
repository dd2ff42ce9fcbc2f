package rooms

import (
	"math"
	"time"
)

// lookout reads how far a room's journal has got, off the room's goroutine. Without it a spectator
// who comes from another node could be shown an older state than they have seen there.
type lookout struct {
	// turn is full while someone uses the other fields.
	turn  chan struct{}
	began time.Time
	seq   int64
}

// seqSince gives a room's seq as of a read that began no earlier than this moment; those who wait together
// share one. A room that is not in memory has yet to be read, and needs none.
func (h *House) seqSince(code string, arrived time.Time) int64 {
	h.mu.Lock()
	r := h.rooms[code]
	h.mu.Unlock()
	if r == nil {
		return 0
	}
	l := &r.lookout
	l.turn <- struct{}{}
	defer func() { <-l.turn }()
	if l.began.Before(arrived) {
		l.began, l.seq = time.Now(), math.MaxInt64 // after a failure the room reads for itself, and reports the cause
		if entries, err := h.store.Read(code); err == nil && len(entries) > 0 {
			l.seq = entries[len(entries)-1].Seq
		}
	}
	return l.seq
}
