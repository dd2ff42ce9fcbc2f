package rooms

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/fresh"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

const (
	// spareEntries is how much longer than its match a journal may grow.
	spareEntries = 64
	// remindWithin is the longest that a record waits, if its node dies as the match ends.
	remindWithin = 30 * time.Second
	// remindAgain is the least time between two reminders of a room.
	remindAgain = time.Second
)

// room owns a table and shows it to this node's viewers. It is an [actor.Actor].
type room struct {
	// Set once.
	code    string
	house   *House
	shell   *actor.Shell
	journal *journal.Replica[*table.Event]

	// storedSeq lets spectators who arrive together share a read, off the room's goroutine.
	storedSeq fresh.Read[int64]

	// Owned by the shell's goroutine.
	table    table.Table
	service  table.Service // as of the last read
	viewers  viewers
	chat     chat
	witness  reports.Witness
	computer computer
	notes    notes
	news     news
	ends     ends
	erasures erasure.Check
	// witnessAsked is when the other nodes were asked what their witnesses know, until one has answered.
	witnessAsked time.Time
}

func (h *House) newRoom(shell *actor.Shell) *room {
	r := &room{code: shell.Name(), house: h, shell: shell}
	r.journal = actor.Attach(shell, machine{r})
	r.viewers.shell = shell
	r.chat.viewers, r.chat.witness = &r.viewers, &r.witness
	r.computer.house, r.computer.shell = h, shell
	r.notes = notes{store: h.cfg.Store, room: r.code}
	r.ends = ends{cfg: &h.cfg, room: r.code}
	return r
}

// Attempt implements [actor.Actor]. It ends the room if it cannot go on.
func (r *room) Attempt(work func() error) (err error) {
	func() {
		defer engine.Recover(&err)
		err = work()
	}()
	if err != nil {
		return r.endIfFatal(err)
	}
	return nil
}

// Advance implements [actor.Actor].
func (r *room) Advance() error {
	for !r.shell.Stopped() {
		if r.viewers.untold {
			r.journal.ReadAgain()
		}
		if err := r.journal.CatchUp(); err != nil {
			return err
		}
		if r.journal.Len() == 0 {
			r.shell.Stop()
			break
		}
		if err := r.mend(); err != nil {
			return err
		}
		if err := r.publish(); err != nil || r.shell.Stopped() {
			return err
		}
		if r.viewers.untold {
			continue
		}
		e := r.nextEvent()
		if e == nil {
			r.ends.notify(&r.table)
			return errors.Join(r.ends.announceTurn(&r.table), r.notes.renewIfStale(&r.table))
		}
		if err := r.commit(e); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
	return nil
}

// mend comes before anything is shown. It ends a match that has a record, and takes out erased names.
// What it reads may be on a shard that is down, which must not stop this room: it then tries again later.
func (r *room) mend() error {
	if err := r.endIfRecorded(); err != nil && !errors.Is(err, store.ErrBehind) {
		return err
	}
	var failure error
	_ = r.house.cfg.Marks.Honour(&r.erasures, r.named, func(marks []erasure.Mark) error {
		failure = r.erase(marks)
		return failure
	})
	return failure
}

// nextEvent gives what the room must store of its own accord, or nil.
func (r *room) nextEvent() *table.Event {
	t := &r.table
	switch {
	case r.journal.InDoubt():
		return table.Resume()
	case t.Endless():
		panic("its match does not end")
	case r.journal.Len() > t.Steps()+spareEntries:
		return t.Whole()
	}
	if e := t.FreeErased(); e != nil {
		return e
	}
	if e := t.WithdrawIf(r.house.banned); e != nil {
		return e
	}
	if e := r.viewers.admit(t); e != nil {
		return e
	}
	if e := r.computer.move(t, r.anotherAnswers); e != nil {
		return e
	}
	if e := r.start(nil); e != nil {
		return e
	}
	if e := r.goOn(); e != nil {
		return e
	}
	if e := t.Return(r.viewers.online); e != nil {
		return e
	}
	return t.Tick(r.service, r.viewers.online)
}

// anotherAnswers reports whether the computer's move is still left to the node that stored the entry before it.
func (r *room) anotherAnswers(q *table.Question) bool {
	waited := -r.shell.Until(max(r.journal.Last().At, q.NotBefore))
	return !r.journal.Wrote() && r.viewers.shared() && waited < patienceFor(q)
}

// start replaces the last match in the journal, so it waits until the features have been told of that.
func (r *room) start(lastReady *table.Event) *table.Event {
	if r.ends.untold(&r.table) {
		return nil
	}
	return r.table.Start(lastReady, r.viewers.online, r.journal.Now())
}

// goOn is start for a table that starts its own matches.
func (r *room) goOn() *table.Event {
	if !r.table.StartsByItself() || r.ends.untold(&r.table) {
		return nil
	}
	return r.table.GoOn(r.service, r.viewers.online, r.journal.Now())
}

// Busy implements [actor.Actor].
func (r *room) Busy() bool {
	t := &r.table
	waiting := r.ends.untold(t) || r.ends.turnUnannounced(t) || r.ends.unnotified(t) || r.notes.stale || r.computer.leftToAnother || t.Overdue(r.journal.Now())
	if waiting {
		r.shell.WakeIn(actor.RetryEvery)
	}
	if deadline, running := t.Deadline(); running && r.shell.Until(deadline) > 0 {
		r.shell.WakeIn(r.shell.Until(deadline))
	}
	if t.StartsByItself() {
		if at, coming := t.NextMatch(r.viewers.online, r.journal.Now()); coming {
			r.shell.WakeIn(max(r.shell.Until(at), actor.RetryEvery))
		}
	}
	if due := r.viewers.pace.due; !due.IsZero() {
		r.shell.WakeIn(max(time.Until(due), actor.RetryEvery))
	}
	if r.viewers.uncounted {
		r.shell.WakeIn(recountEvery - time.Since(r.viewers.countedAt))
	}
	switch {
	case !r.viewers.empty():
		return true
	case r.journal.Len() == 0: // it could not be loaded
		r.shell.Stop()
	case waiting || r.computer.thinking():
		return true
	case !r.viewers.shared() && !r.journal.Behind() && !r.journal.InDoubt():
		// Nothing can end the match before it is next due, and a restart would otherwise load every such room within 30 s.
		r.shell.PutOffReminder(r.Due())
	}
	return false
}

// Alarm implements [actor.Actor].
func (r *room) Alarm() {
	if r.table.Overdue(r.journal.Now()) {
		r.journal.ReadAgain()
	}
	r.viewers.recount()
}

// needsReminder is true while something must happen at a table, even if nobody comes.
func needsReminder(t *table.Table) bool {
	_, running := t.Deadline()
	return t.Closed() == "" && (running || t.Phase() == table.Playing)
}

// Due implements [actor.Actor]. A match with no clock is due as its room expires.
func (r *room) Due() int64 {
	now := r.journal.Now()
	deadline, running := r.table.Deadline()
	switch expiry := r.journal.Last().At + journal.Life.Milliseconds(); {
	case !needsReminder(&r.table):
		return 0
	case running:
		return max(deadline, now+remindAgain.Milliseconds())
	case expiry > now:
		return expiry
	}
	return now + time.Hour.Milliseconds() // the store will have dropped the room by then, which drops the reminder
}

// Release implements [actor.Actor].
func (r *room) Release() {
	r.viewers.audience.wait()
	r.house.listings.Delete(r.code)
	if r.table.CountsAbsences() {
		r.viewers.saveAbsences(r.house.cfg.Store, r.journal.Last().Seq)
	}
}
