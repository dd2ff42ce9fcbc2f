package rooms

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// lingerFor is how long a room with no connection and no running clock stays in memory.
	lingerFor = time.Minute
	// retryEvery paces a room that waits for the store, or for other nodes to pass a deadline.
	retryEvery = 200 * time.Millisecond
	// spareEntries is how much longer than its match a journal may grow.
	spareEntries = 64
)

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
	table    table
	entries  lineage
	read     store.Status // as of the last sync
	clock    storeClock
	stale    bool   // the room must sync before it acts
	inDoubt  bool   // an append failed, and may yet arrive
	filed    string // the last match known to be in the archive
	shown    int64  // the seq that viewers have, or 0 if they need a frame
	presence presence
	alarmAt  time.Time
	idleFrom time.Time
	gone     bool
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
		if r.gone = r.gone || len(r.entries) == 0; r.gone {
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

// setAlarm sees that the room wakes in time. An alarm that is too early does no
// harm, so a move, which only puts the deadline off, costs no timer.
func (r *room) setAlarm() {
	deadline, running := r.table.deadline()
	if running || !r.presence.empty() {
		r.idleFrom = time.Time{}
	} else if r.idleFrom.IsZero() {
		r.idleFrom = time.Now()
	}
	if r.stale {
		r.wakeIn(retryEvery)
	}
	if running {
		if left := r.clock.until(deadline); left > 0 {
			r.wakeIn(left)
		} else {
			r.wakeIn(retryEvery)
		}
	}
	if r.presence.uncounted() {
		r.wakeIn(recountEvery - time.Since(r.presence.countedAt))
	}
	if !r.idleFrom.IsZero() {
		r.wakeIn(lingerFor - time.Since(r.idleFrom))
	}
}

func (r *room) wakeIn(wait time.Duration) {
	if at := time.Now().Add(wait); r.alarmAt.IsZero() || at.Before(r.alarmAt) {
		r.alarmAt = at
		r.alarm.Reset(wait)
	}
}

func (r *room) ring() error {
	r.alarmAt = time.Time{}
	r.gone = !r.idleFrom.IsZero() && time.Since(r.idleFrom) >= lingerFor
	if deadline, running := r.table.deadline(); running && r.clock.until(deadline) <= 0 {
		r.stale = true
	}
	r.recount()
	return nil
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
