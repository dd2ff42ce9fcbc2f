package rooms

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Every match that is not yet filed has a reminder in the store's index of
// things due, so its clock runs out and its record is filed with nobody
// connected, on any node. A reminder's key is the room and the match's commit.

const (
	dueKind = store.RoomsDue
	// remindWithin is the longest that a record waits, if its node dies as the match ends.
	// A match that is quicker costs the index one entry.
	remindWithin = 30 * time.Second
	// remindAgain is the least time between two reminders of a room.
	remindAgain = time.Second

	claimEvery = 250 * time.Millisecond
	claimBatch = 64
	claimLease = 5 * time.Second
	adoptEvery = 2 * time.Second
)

// reminder is what this node last put in the index for a room.
type reminder struct {
	commit string
	at     int64
}

func (r *room) dueKey(commit string) string { return r.code + "/" + commit[:min(len(commit), 16)] }

// remind is not worth refusing a move for. If it fails, the next append tries again, and the room stays in memory.
func (r *room) remind(commit string, at int64) bool {
	r.reminder = reminder{}
	if r.house.store.Schedule(dueKind, r.dueKey(commit), at) == nil {
		r.reminder = reminder{commit, at}
	}
	return r.reminder.commit != ""
}

// reminded reports whether the index is known to hold a reminder that has not come up, and will by this time.
func (r *room) reminded(commit string, by int64) bool {
	return r.reminder.commit == commit && r.journal.Now() < r.reminder.at && r.reminder.at <= by
}

// needsReminder is true while something must happen at a table, even if nobody comes.
func needsReminder(t *table.Table) bool {
	_, running := t.Deadline()
	return t.Closed() == "" && (running || t.Phase() == table.Playing)
}

// remindOf comes before every append, since any may end the match, and after it, since the next deadline may be an earlier one.
func (r *room) remindOf(t *table.Table) {
	now := r.journal.Now()
	if !needsReminder(t) {
		return
	}
	by := now + remindWithin.Milliseconds()
	if deadline, running := t.Deadline(); running {
		if t.ClockFrom == 0 { // it starts with this entry
			deadline += now
		}
		by = min(by, max(deadline, now+remindAgain.Milliseconds()))
	}
	if !r.reminded(t.Commit(), by) {
		r.remind(t.Commit(), by)
	}
}

// nextDue is when a room needs another look, if nobody changes it. With no clock that is before it expires.
func (r *room) nextDue() int64 {
	now := r.journal.Now()
	if at, running := r.table.Deadline(); running {
		return max(at, now+remindAgain.Milliseconds())
	}
	if at := r.journal.Last().At + store.RoomLife.Milliseconds(); at > now {
		return at
	}
	return now + time.Hour.Milliseconds() // the store will have dropped it, and that look drops the reminder
}

// remindWhileAway sees to a reminder for a room that is about to leave memory, or has used its last.
func (r *room) remindWhileAway() (done bool) {
	t, at := &r.table, r.nextDue()
	return !needsReminder(t) || r.reminded(t.Commit(), at) || r.remind(t.Commit(), at)
}

// putOffReminder is for a room that all have left. Nothing can end its match before it is next
// due, and a restart would otherwise load every such room while its players are coming back.
func (r *room) putOffReminder() {
	if at := r.nextDue(); r.reminder.commit != "" && r.reminder.at+remindAgain.Milliseconds() < at && !r.presence.shared() {
		r.remind(r.reminder.commit, at)
	}
}

// forgetReminder follows the filing of a match, or the end of the room.
func (r *room) forgetReminder() {
	if r.reminder.commit == r.table.Commit() {
		r.house.store.Done(dueKind, r.dueKey(r.reminder.commit))
		r.reminder = reminder{}
	}
}

// wake does what is due, and reports whether the room still needs the reminder with this key.
func (r *room) wake(key string) (needed bool, err error) {
	r.reminder = reminder{} // the claim has moved it
	r.journal.ReadAgain()
	if err := r.advance(); err != nil || r.gone {
		return false, err
	}
	return !r.remindWhileAway() || needsReminder(&r.table) && key == r.dueKey(r.table.Commit()), nil
}

func (h *House) wakeWhatIsDue() {
	var waking singleflight.Group // a room that is stuck in its game holds one goroutine, however often it is claimed
	for wait := time.Duration(0); h.pause(wait); {
		keys, _ := h.store.Claim(dueKind, claimBatch, claimLease) // the store reports its own outages
		outcomes := make([]<-chan singleflight.Result, len(keys))
		for i, key := range keys {
			outcomes[i] = waking.DoChan(key, func() (any, error) { h.wake(key); return nil, nil })
		}
		h.awaitAll(outcomes, time.Second)
		// The wait varies, or one node could be first to every lease that runs out.
		if wait = claimEvery/2 + rand.N(claimEvery).Truncate(time.Millisecond); len(keys) == claimBatch {
			wait = 0
		}
	}
}

func (h *House) awaitAll(outcomes []<-chan singleflight.Result, limit time.Duration) {
	timeUp := time.After(limit)
	for _, outcome := range outcomes {
		select {
		case <-outcome:
		case <-timeUp:
			return
		}
	}
}

// wake leaves a key whose work failed to come up again after its lease.
func (h *House) wake(key string) {
	code, _, _ := strings.Cut(key, "/")
	if _, err := protocol.ParseRoomCode(code); err != nil { // another kind of journal, which Adopt took for a room
		h.store.Done(dueKind, key)
		return
	}
	var needed bool
	var now int64
	err := h.in(code, false, func(r *room) (err error) {
		needed, err = r.wake(key)
		now = r.journal.Now()
		return err
	})
	switch refusal := protocol.Refusal(err); {
	case err == nil && !needed, refusal.Code == protocol.RoomNotFound:
		h.store.Done(dueKind, key)
	case errors.Is(err, errHandedOver):
		_ = h.store.Schedule(dueKind, key, now+remindAgain.Milliseconds())
	case refusal.Code == protocol.UnknownGame:
		_ = h.store.Schedule(dueKind, key, now+time.Minute.Milliseconds())
	}
}

func (h *House) adoptReleasedRooms() {
	for wait := time.Duration(0); h.pause(wait); wait = adoptEvery {
		_ = h.store.Adopt(dueKind, h.open.Done()) // the next try makes up for a failure
	}
}
