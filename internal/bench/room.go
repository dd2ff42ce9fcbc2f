package bench

import (
	"sync"
	"time"
)

// A room has one move in flight at a time. Moves that fall due meanwhile wait their turn, and that wait is charged to
// the server: a load that paused with the server would hide its stalls.
type room struct {
	driver   *Driver
	code     string
	audience audience

	mu      sync.Mutex
	due     []time.Time // of each move that the opponent has not seen, oldest first
	sent    bool        // due[0] is in flight
	mover   Client      // who made the last move
	version int         // of the state in which it was made
	next    Client      // who may move now, if anyone
	sight   Sight       // what told next so
	broken  bool
}

// ask makes a move due.
func (r *room) ask(due time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken {
		r.driver.tally.Load().countError(Unanswered)
		return
	}
	r.due = append(r.due, due)
	r.advance()
}

// playerSaw takes in a state that reached a player at the given time.
func (r *room) playerSaw(player Client, sight Sight, at time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.mover != nil && sight.Version <= r.version {
		return
	}
	if r.sent && player != r.mover {
		tally := r.driver.tally.Load()
		tally.moves.Add(1)
		tally.opponent.add(at.Sub(r.due[0]))
		r.due, r.sent = r.due[1:], false
	}
	if sight.MyTurn {
		r.next, r.sight = player, sight
	}
	r.advance()
}

// advance sends a move if one is wanted and the server is ready for it. The caller holds mu.
func (r *room) advance() {
	if r.next == nil || r.sent || r.broken {
		return
	}
	if len(r.due) == 0 {
		if !r.driver.flatOut.Load() {
			return
		}
		r.due = append(r.due, time.Now())
	}
	r.mover, r.version, r.sent, r.next = r.next, r.sight.Version, true, nil
	r.audience.expect(r.version, r.due[0])
	_ = r.mover.Move(r.sight) // If the connection has failed, its Next says so.
}

// settled says whether everyone has seen every move that was due, and the next could be made at once.
func (r *room) settled() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.broken || len(r.due) == 0 && r.next != nil && r.audience.caughtUp()
}

// abandon gives the room up for good. Its unseen moves count as errors, and as waits of at least this long.
func (r *room) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken {
		return
	}
	tally := r.driver.tally.Load()
	for _, due := range r.due {
		tally.opponent.add(time.Since(due))
		tally.countError(Unanswered)
	}
	unseen := r.audience.abandon()
	for i, move := range unseen {
		tally.lastSpectator.add(time.Since(move.due))
		if counted := r.sent && i == len(unseen)-1; !counted {
			tally.countError(Unanswered)
		}
	}
	r.due, r.sent, r.broken = nil, false, true
	r.driver.playing.Add(-1)
}
