package bench

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// A room makes each move that is due as soon as it is someone's turn. The wait for that is charged to
// the server: a load that paused with the server would hide its stalls.
type room struct {
	driver   *Driver
	code     string
	audience audience

	mu       sync.Mutex
	due      []time.Time // of the moves that are not sent yet, oldest first
	turns    []turn      // of those who may move now
	unseen   []sentMove  // by the opponent
	versions map[*Visitor]int
	broken   bool
}

type turn struct {
	player *Visitor
	move   func()
}

type sentMove struct {
	player  *Visitor
	version int // any later state shows the move
	due     time.Time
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
func (r *room) playerSaw(player *Visitor, sight Sight, at time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.versions[player] = sight.Version
	r.unseen = slices.DeleteFunc(r.unseen, func(move sentMove) bool {
		seen := move.player != player && move.version < sight.Version
		if seen {
			r.driver.tally.Load().countMove(at.Sub(move.due))
		}
		return seen
	})
	if sight.Move != nil {
		r.turns = append(r.turns, turn{player, sight.Move})
	}
	r.advance()
}

// advance sends the moves that are wanted, and that the server is ready for. The caller holds mu.
func (r *room) advance() {
	for ; len(r.turns) > 0 && !r.broken; r.turns = slices.Delete(r.turns, 0, 1) {
		next, think := r.turns[0], r.driver.think.Load()
		switch {
		case len(r.due) > 0:
			r.send(next, r.due[0])
			r.due = r.due[1:]
		case think == nil:
			return
		case *think == 0:
			r.send(next, time.Now())
		default:
			time.AfterFunc(*think/2+rand.N(*think), func() {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.send(next, time.Now())
			})
		}
	}
}

func (r *room) send(t turn, due time.Time) {
	version := r.versions[t.player]
	r.unseen = append(r.unseen, sentMove{t.player, version, due})
	r.audience.expect(version, due)
	t.move()
}

// settled says whether everyone has seen every move that was due, and the next could be made at once.
func (r *room) settled() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.broken || len(r.due)+len(r.unseen) == 0 && len(r.turns) > 0 && r.audience.caughtUp()
}

// abandon gives the room up for good. Its unseen moves count as errors, and as waits of at least this long.
func (r *room) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken {
		return
	}
	tally, unwatched := r.driver.tally.Load(), r.audience.abandon()
	for range len(r.due) + max(len(r.unseen), len(unwatched)) {
		tally.countError(Unanswered)
	}
	for _, due := range r.due {
		tally.opponent.add(time.Since(due))
	}
	for _, move := range r.unseen {
		tally.opponent.add(time.Since(move.due))
	}
	for _, move := range unwatched {
		tally.lastSpectator.add(time.Since(move.due))
	}
	r.due, r.unseen, r.broken = nil, nil, true
	r.driver.abandoned.Add(1)
}
