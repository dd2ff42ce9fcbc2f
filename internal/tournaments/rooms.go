package tournaments

import (
	"errors"
	"slices"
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
	// own is true while there may be rooms to make that this node has stored the codes of.
	own bool
	// all asks for a look at every room.
	all bool
	// soon is true while the tournament is due after takeOverIn on this node's account.
	soon bool
}

// take notes an event that this node has stored.
func (t *tending) take(e *event) { t.own = t.own || e.Whole != nil || e.needsRooms() }

func (d *director) remind(in time.Duration) error {
	return d.all.Store.Schedule(dueKind, d.code, d.journal.Now()+in.Milliseconds())
}

// tend has the rooms made that are missing, and withdrawn players forfeit. It does not wait for them.
func (d *director) tend() {
	t := &d.tending
	if !d.responsible || t.busy.Load() {
		return
	}
	var work []protocol.Arrangement
	undecided, allMade, done := 0, true, map[string][2]bool{}
	for _, p := range d.state.round() {
		if p.Scores != nil {
			continue
		}
		a := d.state.arrangement(p)
		before, seen := t.done[p.Room]
		undecided, allMade = undecided+1, allMade && p.Made
		if t.all || t.own && !p.Made && !seen || a.Withdrawn != before {
			work = append(work, a)
		} else if seen {
			done[p.Room] = before
		}
	}
	t.done, t.own, t.all = done, t.own && !allMade, false
	switch {
	case len(work) > 0:
		t.soon = true
		t.busy.Store(true)
		d.all.running.Go(func() { d.arrange(work) })
	case t.soon && allMade && undecided > 0: // not before the players can be told, since their wait has begun
		t.soon = d.remind(checkEvery+time.Duration(undecided)*checkEach) != nil
	}
}

func (d *director) arrange(work []protocol.Arrangement) {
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
	if d.poke(); len(made) < len(work) {
		time.Sleep(tellEvery) // before the rest is tried again
	}
	d.tending.busy.Store(false)
	d.poke()
}

// Heard takes a room's outcome. It does not block.
func (all *Tournaments) Heard(outcome protocol.Outcome) {
	all.background(func() {
		_ = all.use(outcome.Tournament, func(d *director) error { // the room tells it again when it is next looked at
			d.mailbox.post(nil, outcome)
			if !slices.ContainsFunc(d.state.round(), func(p pairing) bool { return p.Room == outcome.Room }) {
				d.journal.ReadAgain() // or a room that another node has only just stored would pass for an old one
			}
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
				// One that is still open stays due, since its beginning may be on its way to the store.
				if errors.Is(err, errNotFound) || err == nil && d.isFiled {
					all.Store.Done(dueKind, code)
				}
				d.responsible, d.tending.all = true, true
				d.poke()
				return err
			})
		})
	}
}
