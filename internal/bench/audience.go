package bench

import (
	"sync"
	"time"
)

// An audience follows each move until the last spectator of a room has seen it. It has a lock of its own, so that
// thousands of spectators never hold up the players.
type audience struct {
	size int

	mu     sync.Mutex
	unseen []unseenMove // oldest first
}

type unseenMove struct {
	version int // any later state shows the move
	due     time.Time
	missing int // spectators
}

func (a *audience) expect(version int, due time.Time) {
	if a.size == 0 {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unseen = append(a.unseen, unseenMove{version, due, a.size})
}

// saw notes that a spectator went from one version to another, which may skip several moves.
func (a *audience) saw(from, to int, at time.Time, waits *histogram) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i := range a.unseen {
		if move := &a.unseen[i]; from <= move.version && move.version < to {
			move.missing--
		}
	}
	for len(a.unseen) > 0 && a.unseen[0].missing == 0 {
		waits.add(at.Sub(a.unseen[0].due))
		a.unseen = a.unseen[1:]
	}
}

func (a *audience) caughtUp() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.unseen) == 0
}

// abandon stops waiting, and returns the moves that someone has yet to see.
func (a *audience) abandon() []unseenMove {
	a.mu.Lock()
	defer a.mu.Unlock()
	unseen := a.unseen
	a.unseen = nil
	return unseen
}
