package tournaments

import (
	"cmp"
	"errors"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// dueEvery is how soon some node sees to a running tournament, if the last to do so dies.
	dueEvery = 2 * time.Second
	// beginsWithin is how long an open tournament stays due once it has been, since its beginning may be on its way to the store.
	beginsWithin = 30 * time.Second
	// maxEntries is how long a journal grows, beyond an entry for each entrant, before it is written as one entry.
	maxEntries = 256
)

var errUnreadable = protocol.Unavailable.Errorf("this server cannot read that tournament; it may need a newer one")

// director is one node's copy of a tournament. It is an [actor.Actor].
type director struct {
	// Set once.
	all     *Tournaments
	shell   *actor.Shell
	journal *journal.Replica[*event]

	// Owned by the shell's goroutine.
	state     tournament
	seq       int64
	shown     *shown // nil after a change
	filed     int64  // the seq that the document is known to have
	gaps      [2]int64
	erasures  erasure.Check
	followers followers
	rooms     pairingRooms
	notesLost bool
	listed    string // the line that this node has put in the index of public tournaments
	presence  presence
	// announced is true once this node has given notice of the beginning, or is doing so.
	announced atomic.Bool
	// firstWoken is when this node first claimed the tournament.
	firstWoken time.Time
	// responsible is true once this node has stored an event or claimed the tournament. It then stores what follows.
	responsible bool
}

// shown is the tournament as it is served, made once for each change.
type shown struct {
	view     *View
	messages *messages
}

func (all *Tournaments) newDirector(shell *actor.Shell) *director {
	d := &director{all: all, shell: shell}
	d.rooms.asked, d.rooms.own = map[string][]bool{}, map[string]bool{}
	d.journal = actor.Attach(shell, machine{d})
	return d
}

func (d *director) show() *shown {
	if d.shown == nil {
		view := d.state.view(d.seq)
		d.shown = &shown{view, d.state.messages(view)}
	}
	return d.shown
}

// Attempt implements [actor.Actor].
func (d *director) Attempt(work func() error) error {
	err := work()
	if isOutdated(err) { // as an append has found
		d.forget()
		return store.Unavailable(err)
	}
	if errors.Is(err, store.ErrDamaged) {
		d.all.cfg.Log.Error().Str("tournament", d.shell.Name()).Err(err).Msg("a tournament cannot be read")
		err = errUnreadable
	}
	if errors.Is(err, errNotFound) || errors.Is(err, errUnreadable) {
		d.followers.dismiss(err)
		if !d.state.Deleted { // it stays a while, to write the deletion back to a store that loses it
			d.shell.Stop()
		}
	}
	return err
}

// Advance implements [actor.Actor]. It stores events until none is called for, and then sees to the rooms and the followers.
func (d *director) Advance() error {
	for {
		if err := d.catchUp(); err != nil {
			return err
		}
		e, err := d.nextEvent()
		if err != nil {
			return err
		}
		if e == nil {
			break
		}
		if err := d.commit(e); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
	if err := d.lookAround(); err != nil {
		return err
	}
	d.makeRooms()
	d.announce()
	if err := errors.Join(d.file(), d.restoreNotes(), d.list()); err != nil {
		return err
	}
	if wait := d.followers.tell(d.seq, d.messageFor); wait > 0 {
		d.shell.WakeIn(wait)
	}
	return nil
}

func (d *director) messageFor(player string) []byte {
	return d.show().messages.messageFor(player, d.journal.Now())
}

func (d *director) nextEvent() (*event, error) {
	t, now := &d.state, d.journal.Now()
	if e := d.roomsNews(); e != nil {
		return e, nil
	}
	if e := t.byTheClock(now); e != nil {
		return e, nil
	}
	switch rewriteAt := t.rewriteAt(); {
	case !d.responsible:
	case len(t.Decided) >= pageSize:
		return d.filePages()
	case t.roundIsOver():
		e := t.nextRound()
		if e.Whole.Phase == finished {
			e.Whole.Ended = now
		}
		return e, nil
	case d.journal.Len() > maxEntries+len(t.Entrants), rewriteAt != 0 && rewriteAt <= now:
		return &event{Whole: new(*t)}, nil
	}
	return nil, nil
}

// Busy implements [actor.Actor].
func (d *director) Busy() bool {
	loaded := d.state.Code != ""
	if !loaded && len(d.followers.all) == 0 {
		d.shell.Stop()
	}
	waiting := !loaded || d.rooms.hasNews() || d.unfiled() || d.notesLost
	if waiting {
		d.shell.WakeIn(actor.RetryEvery)
	}
	if at := d.state.nextTime(); at != 0 {
		d.shell.WakeIn(max(d.shell.Until(at), actor.RetryEvery))
	}
	return waiting || d.rooms.busy() || len(d.followers.all) > 0
}

// Due implements [actor.Actor].
func (d *director) Due() int64 {
	mayBegin := d.state.Phase == open && time.Since(d.firstWoken) < beginsWithin
	if d.state.Phase == running || d.unfiled() || mayBegin {
		return d.journal.Now() + dueEvery.Milliseconds()
	}
	rewriteAt, beginsAt := d.state.rewriteAt(), d.state.beginsAt()
	return min(cmp.Or(rewriteAt, beginsAt), cmp.Or(beginsAt, rewriteAt))
}

// Alarm implements [actor.Actor].
func (*director) Alarm() {}

// Release implements [actor.Actor].
func (*director) Release() {}
