package tournaments

import (
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/protocol"
)

// A room tells its outcome to the tournament on its own node, as it ends and whenever it is loaded. That
// word may be lost with the node, so a running tournament is due every so often, and then loads its rooms.

const (
	dueKind = "tournament"
	// takeOverIn is how long a node has for what it has stored, before another may do it.
	takeOverIn = 3 * time.Second
	// A tournament's rooms are all looked at after checkEvery, and checkEach more for each of them.
	checkEvery, checkEach = 3 * time.Second, 50 * time.Millisecond
	claimBatch            = 16
	roomsAtOnce           = 64
)

// tending is how far this node has seen to the rooms.
type tending struct {
	busy atomic.Bool
	// done has the arrangements that have been carried out, by room. It belongs to the goroutine that is busy.
	done map[string][2]bool
	// all asks for a look at every room.
	all bool
}

// remind is not worth refusing a request for: the reminder before it still stands, or the next step makes another.
func (d *director) remind(in time.Duration) {
	_ = d.all.Store.Schedule(dueKind, d.code, d.journal.Now()+in.Milliseconds())
}

// tend has the rooms made that are missing, and withdrawn players forfeit. It does not wait for them.
func (d *director) tend() {
	t := &d.tending
	if !d.responsible || t.busy.Load() {
		return
	}
	var work []protocol.Arrangement
	undecided, done := 0, map[string][2]bool{}
	for _, p := range d.state.round() {
		if p.Scores != nil {
			continue
		}
		a := d.state.arrangement(p)
		before, seen := t.done[p.Room]
		if undecided++; t.all || !p.Made && !seen || a.Withdrawn != before {
			work = append(work, a)
		} else if seen {
			done[p.Room] = before
		}
	}
	if t.done, t.all = done, false; len(work) > 0 {
		t.busy.Store(true)
		next := checkEvery + time.Duration(undecided)*checkEach
		d.all.running.Go(func() { d.arrange(work, next) })
	}
}

func (d *director) arrange(work []protocol.Arrangement, checkIn time.Duration) {
	<-d.all.started
	failures := make([]error, len(work))
	var arranging errgroup.Group
	arranging.SetLimit(roomsAtOnce)
	for i, a := range work {
		arranging.Go(func() error { failures[i] = d.all.arrange(a); return nil })
	}
	_ = arranging.Wait()
	var made []string
	for i, a := range work {
		switch {
		case failures[i] == nil:
			made, d.tending.done[a.Room] = append(made, a.Room), a.Withdrawn
		case protocol.Refusal(failures[i]).Code == protocol.RoomNotFound: // it is damaged, or the code was another room's
			d.mailbox.post(nil, protocol.Outcome{Room: a.Room})
		}
	}
	d.mailbox.post(made)
	if len(made) == len(work) {
		_ = d.all.Store.Schedule(dueKind, d.code, d.all.Store.Now()+checkIn.Milliseconds()) // or it is due sooner
		d.poke()
	} else {
		time.Sleep(tellEvery) // before the rest is tried again
	}
	d.tending.busy.Store(false)
}

// Heard takes a room's outcome. It does not block.
func (all *Tournaments) Heard(outcome protocol.Outcome) {
	all.background(func() {
		_ = all.use(outcome.Tournament, func(d *director) error { // the room tells it again when it is next looked at
			d.mailbox.post(nil, outcome)
			d.journal.ReadAgain() // or a room that another node has only just stored would pass for an old one
			d.poke()
			return nil
		})
	})
}

// RunWhatIsDue looks after the running tournaments whose time has come, on any node.
func (all *Tournaments) RunWhatIsDue() {
	codes, _ := all.Store.Claim(dueKind, claimBatch, takeOverIn) // the store reports its own outages
	for _, code := range codes {
		all.background(func() {
			_ = all.use(code, func(d *director) error { // after a failure it comes up again
				d.journal.ReadAgain()
				err := d.catchUp()
				if errors.Is(err, errNotFound) || err == nil && (d.isFiled || d.state.Phase == open) {
					all.Store.Done(dueKind, code)
				}
				d.responsible, d.tending.all = true, true
				d.poke()
				return err
			})
		})
	}
}
