package table

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// The rules for time are all here. A clock runs from the store's stamp on an
// entry, so it is the same on every node, whatever the node's own clock says.
//
//   - If there has been a gap in service since the clock started, it starts afresh.
//   - Otherwise it runs out, but only once a read of the store shows that every
//     node with a player was at work until the deadline.
//   - A node that is slow to show that has had a gap.

const (
	// showUpIn is how long the players of a quick match have to start it.
	showUpIn = 10 * time.Second
	// comeBackIn is the latest after a gap that a clock starts afresh, however much later its room is looked at.
	comeBackIn = 10 * time.Second
	// maxSilence is a little longer than it takes to give up a node that has died.
	maxSilence = 4 * time.Second
)

// Service is what a read of the store showed of the nodes' work.
type Service struct {
	// Now is the time of the read.
	Now int64
	// Gap is when the last gap in service ended.
	Gap int64
	// Served is the time up to which the nodes are known to have been at work.
	Served int64
}

// Deadline is when the clock runs out, if it is running.
func (t *Table) Deadline() (at int64, running bool) {
	switch phase := t.Phase(); {
	case phase == Playing && t.Clock > 0:
		return t.ClockFrom + int64(t.Clock)*1000, true
	case phase == Waiting && t.Paired != nil:
		return t.ClockFrom + showUpIn.Milliseconds(), true
	}
	return 0, false
}

// Overdue reports whether the deadline had passed at this time. Nobody runs out of time while the computer thinks.
func (t *Table) Overdue(at int64) bool {
	deadline, running := t.Deadline()
	return running && deadline <= at && t.computerToMove() < 0
}

// decidesAfresh reports whether a seat that is to move after these steps has a new decision, which restarts the clock.
func decidesAfresh(seat int, steps []step, turnBefore []int) bool {
	return !slices.Contains(turnBefore, seat) || slices.ContainsFunc(steps, func(s step) bool { return s.Seat == seat })
}

// Tick gives the event that time calls for, or nil.
func (t *Table) Tick(s Service) *Event {
	s.Gap = min(s.Gap, s.Now) // a clock that is ahead may have dated it, and no entry could then come after it
	switch _, running := t.Deadline(); {
	case running && t.ClockFrom < s.Gap && s.Now-s.Gap > comeBackIn.Milliseconds():
		return &Event{Op: opResume, hints: hints{From: s.Gap + comeBackIn.Milliseconds()}}
	case running && t.ClockFrom < s.Gap:
		return Resume()
	case t.Overdue(s.Served) && t.Phase() == Waiting:
		return Close(protocol.LeftNoShow)
	case t.Overdue(s.Served):
		return &Event{Op: opTimeout}
	case t.Overdue(s.Now) && s.Now-s.Served > maxSilence.Milliseconds():
		return Resume()
	}
	return nil
}
