package rooms

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// spareEntries is how much longer than its match a journal may grow.
const spareEntries = 64

// room is one goroutine, which owns a table and shows it to this node's viewers.
// It waits for the store and for nothing else.
type room struct {
	// Set once.
	code     string
	house    *House
	journal  store.Journal
	inbox    inbox
	alarm    *time.Timer
	released chan struct{}

	// Shared.
	syncAsked atomic.Bool
	listing   atomic.Pointer[protocol.Listing]
	crowd     crowd

	// Owned by run.
	table      table
	entries    lineage
	read       store.Status // as of the last sync
	clock      storeClock
	stale      bool   // the room must sync: it may be behind, or has news of its viewers
	inDoubt    bool   // an append failed, and may yet arrive
	filed      string // the last match known to be in the archive
	shown      int64  // the seq that viewers have, or 0 if they need a frame
	presence   presence
	alarmAt    time.Time
	idleFrom   time.Time
	unattended bool
	gone       bool
}

func newRoom(house *House, code string) *room {
	r := &room{code: code, house: house, stale: true, released: make(chan struct{}), inbox: inbox{wake: make(chan struct{}, 1)}}
	r.alarm = time.AfterFunc(lingerFor, func() { r.inbox.post(task{do: r.ring}) })
	r.journal = house.store.Attach(code, listener{r})
	return r
}

func (r *room) run() {
	for tasks := []task(nil); !r.gone; {
		tasks = r.inbox.take(tasks)
		for _, t := range tasks {
			t.finish(r.attempt(t.do))
			_ = r.attempt(r.advance) // if the store failed, the alarm brings another try
			r.setAlarm()
		}
	}
	r.alarm.Stop()
	r.setUnattended(false)
	r.crowd.wait()
	r.journal.Close()
	r.house.release(r)
	r.inbox.close()
}

// attempt runs a piece of the room's work, and ends the room if it cannot go on.
func (r *room) attempt(work func() error) (err error) {
	if r.gone {
		return errGone
	}
	func() {
		defer recoverGame(&err)
		err = work()
	}()
	switch {
	case err == nil:
	case errors.Is(err, errNewer):
		return r.handOver(err)
	case errors.Is(err, errBroken), errors.Is(err, errForked), errors.Is(err, store.ErrDamaged):
		return r.fail(err)
	}
	return err
}

// advance does all that needs no request, until there is nothing left.
func (r *room) advance() error {
	for !r.gone {
		if r.stale {
			if err := r.sync(); err != nil {
				return err
			}
		}
		if r.gone || len(r.entries) == 0 {
			r.gone = true
			break
		}
		e := r.due()
		if e == nil {
			break
		}
		if err := r.commit(e); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
	return nil
}

func (r *room) due() *event {
	t, steps := &r.table, 0
	if t.Match != nil {
		steps = len(t.Match.Moves)
	}
	switch {
	case r.inDoubt: // any entry keeps a late one out
		return &event{Op: opResume}
	case steps > maxSteps:
		panic("its match does not end")
	case len(r.entries) > steps+spareEntries:
		return &event{Op: opTable, Table: new(*t)}
	}
	if e := t.botMove(); e != nil {
		return e
	}
	if e := t.start(nil, r.presence.online, freshMatch); e != nil {
		return e
	}
	return t.tick(r.read)
}

// listener is how the store reaches a room.
type listener struct{ *room }

func (l listener) Appended(after uint64, entry store.Entry) {
	if l.inbox.crowded() {
		l.Stale()
		return
	}
	l.inbox.post(task{do: func() error { return l.follow(after, entry) }})
}

func (l listener) Heard(message []byte) {
	if !l.inbox.crowded() {
		l.inbox.post(task{do: func() error { return l.hear(message) }})
	}
}

func (l listener) Stale() {
	if !l.syncAsked.Swap(true) {
		l.inbox.post(task{do: func() error {
			l.syncAsked.Store(false)
			l.stale = true
			return nil
		}})
	}
}
