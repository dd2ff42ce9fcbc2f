package rooms

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/fresh"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// spareEntries is how much longer than its match a journal may grow.
const spareEntries = 64

// room owns a table and shows it to this node's viewers. It is one goroutine while
// it has tasks, and none while it has none. It waits for the store and for nothing else.
type room struct {
	// Set once.
	code     string
	house    *House
	stored   store.Journal
	released chan struct{}

	// Shared.
	inbox     inbox
	audience  audience
	lookout   fresh.Read[int64]
	syncAsked atomic.Bool

	// Owned by run.
	table      table.Table
	journal    *journal.Replica[*table.Event]
	service    table.Service // as of the last read
	presence   presence
	computer   computer
	alarm      alarm
	reminder   reminder
	chatBudget chatBudget
	backlog    backlog
	inquiry    *lastInquiry
	summarized summarized
	filed      string // the last match known to be in the archive
	announced  string // the last turn known to be announced
	changed    bool   // the viewers need a new frame
	gone       bool   // the room is to leave memory
}

func newRoom(house *House, code string) *room {
	r := &room{code: code, house: house, released: make(chan struct{})}
	run := r.run
	r.inbox.staffed, r.inbox.staff = true, func() { house.crew.Go(run) } // the house does so first, once the room is whole
	r.alarm.timer = time.AfterFunc(lingerFor, func() { r.inbox.post(task{do: r.ring}) })
	r.stored = house.store.Attach(code, listener{r})
	r.journal = journal.New(r.stored, machine{r})
	return r
}

func (r *room) run() {
	for !r.gone {
		work := r.inbox.take()
		if work == nil {
			return
		}
		r.inbox.finish(r.attempt(work))
		_ = r.attempt(r.advance) // if the store failed, the alarm brings another try
		r.setAlarm()
	}
	r.alarm.timer.Stop()
	r.audience.wait()
	r.stored.Close()
	r.house.release(r)
	r.inbox.close()
	r.house.running.Done()
}

// attempt runs a piece of the room's work, and ends the room if it cannot go on.
func (r *room) attempt(work func() error) (err error) {
	if r.gone {
		return errGone
	}
	func() {
		defer engine.Recover(&err)
		err = work()
	}()
	if err != nil {
		return r.endIfFatal(err)
	}
	return nil
}

// advance does all that needs no request, until there is nothing left.
func (r *room) advance() error {
	for !r.gone {
		if r.presence.untold {
			r.journal.ReadAgain()
		}
		if err := r.journal.CatchUp(); err != nil {
			return err
		}
		if r.journal.Len() == 0 {
			r.gone = true
			break
		}
		if err := r.publish(); err != nil || r.gone {
			return err
		}
		if r.presence.untold {
			continue
		}
		e := r.nextEvent()
		if e == nil {
			return r.announceTurn()
		}
		if err := r.commit(e); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
	return nil
}

// nextEvent gives what the room must store of its own accord, or nil.
func (r *room) nextEvent() *table.Event {
	t := &r.table
	switch {
	case r.journal.InDoubt():
		return table.Resume()
	case t.Endless():
		panic("its match does not end")
	case r.journal.Len() > t.Steps()+spareEntries, t.Bloated():
		return t.Whole()
	}
	if e := r.computerMove(); e != nil {
		return e
	}
	if e := r.start(nil); e != nil {
		return e
	}
	return t.Tick(r.service, r.presence.online)
}

// start replaces the last match in the journal, so it waits until that is filed.
func (r *room) start(lastReady *table.Event) *table.Event {
	if r.unfiled() {
		return nil
	}
	return r.table.Start(lastReady, r.presence.online, r.journal.Now())
}
