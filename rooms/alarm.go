package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/timing"
)

// lingerFor is how long a room stays in memory after its last connection has gone.
var lingerFor = timing.Settable("linger", time.Minute)

// retryEvery paces a room that waits for the store, or for other nodes to pass a deadline.
const retryEvery = 100 * time.Millisecond

// alarm wakes a room that is in memory.
type alarm struct {
	timer *time.Timer
	at    time.Time // zero while it is not set
}

// ringIn never puts the alarm off. One that is too early does no harm, so a
// move, which only puts the deadline off, costs no timer.
func (a *alarm) ringIn(wait time.Duration) {
	if at := time.Now().Add(wait); a.at.IsZero() || at.Before(a.at) {
		a.at = at
		a.timer.Reset(wait)
	}
}

// until gives the wait for a time by the store's clock.
func (r *room) until(at int64) time.Duration {
	return time.Duration(at-r.journal.Now()) * time.Millisecond
}

// setAlarm sees that the room wakes in time, or lets it leave memory.
func (r *room) setAlarm() {
	if r.gone {
		return
	}
	// A room that is behind may hold what the store has lost.
	waiting := r.journal.Behind() || r.journal.InDoubt() || r.unfiled() || r.turnUnannounced() || r.table.Overdue(r.journal.Now())
	if waiting {
		r.alarm.ringIn(retryEvery)
	}
	if deadline, running := r.table.Deadline(); running && r.until(deadline) > 0 {
		r.alarm.ringIn(r.until(deadline))
	}
	if r.presence.uncounted {
		r.alarm.ringIn(recountEvery - time.Since(r.presence.countedAt))
	}
	if r.computer.leftToAnother {
		r.alarm.ringIn(retryEvery)
	}
	switch linger := lingerFor - time.Since(r.presence.visitedAt); {
	case !r.presence.empty():
	case r.journal.Len() == 0:
		r.gone = true // it could not be loaded
	case waiting || r.computer.busy():
	case linger > 0:
		r.putOffReminder()
		r.alarm.ringIn(linger)
	case r.remindWhileAway():
		r.gone = true
	default:
		r.alarm.ringIn(retryEvery)
	}
}

func (r *room) ring() error {
	r.alarm.at = time.Time{}
	if r.table.Overdue(r.journal.Now()) {
		r.journal.ReadAgain()
	}
	r.recount()
	return nil
}
