package rooms

import "time"

const (
	// lingerFor is how long a room with no connection and no running clock stays in memory.
	lingerFor = time.Minute
	// maxUnattended is how many rooms a long clock may keep there beyond that.
	// Others leave too, and their clocks start afresh when they come back.
	maxUnattended = 2000
	// retryEvery paces a room that waits for the store, or for other nodes to pass a deadline.
	retryEvery = 200 * time.Millisecond
)

// setAlarm sees that the room wakes in time. An alarm that is too early does no
// harm, so a move, which only puts the deadline off, costs no timer.
func (r *room) setAlarm() {
	deadline, running := r.table.deadline()
	switch {
	case !r.presence.empty():
		r.idleFrom = time.Time{}
		r.setUnattended(false)
	case r.stale && len(r.entries) > 0: // it may hold what the store has lost, and could not detach
		r.idleFrom = time.Time{}
	case r.idleFrom.IsZero():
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
	deadline, running := r.table.deadline()
	due := running && r.clock.until(deadline) <= 0
	if !r.idleFrom.IsZero() && time.Since(r.idleFrom) >= lingerFor {
		r.idleFrom = time.Time{}
		r.setUnattended(running)
		r.gone = !running || !due && r.house.unattended.Load() > maxUnattended
	}
	r.stale = r.stale || due
	r.recount()
	return nil
}

// setUnattended counts the room among those that only a clock keeps in memory, or no longer.
func (r *room) setUnattended(is bool) {
	switch {
	case is && !r.unattended:
		r.house.unattended.Add(1)
	case !is && r.unattended:
		r.house.unattended.Add(-1)
	}
	r.unattended = is
}
