package table

import (
	"math"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// The rules for time are all here. A clock runs from the store's stamp on an
// entry, so it is the same on every node, whatever the node's own clock says.
//
//   - If there has been a gap in service during a decision, the decision starts
//     afresh. One of days does not, but gets an hour if it ran out in the gap.
//   - Otherwise it runs out, but only once a read of the store shows that every
//     node with a player was at work until the deadline.
//   - A node that is slow to show that has had a gap.

const (
	day = 24 * time.Hour
	// showUpIn is how long the players of a quick match have to start it.
	showUpIn = 10 * time.Second
	// comeBackIn is the latest after a gap that a clock starts afresh, however much later its room is looked at.
	comeBackIn = 10 * time.Second
	// maxSilence is a little longer than it takes to give up a node that has died.
	maxSilence = 4 * time.Second
	// daysGrace is what a decision of days gets if it ran out in a gap.
	daysGrace = time.Hour
)

// Service is what a read of the store showed of the nodes' work.
type Service struct {
	// Now is the time of the read.
	Now int64
	// Gap is when the last gap in service ended.
	Gap int64
	// Served is the time up to which the nodes are known to have been at work.
	Served int64
	// AnyGap and Lag take in the nodes that have none of the room's players too.
	AnyGap int64
	Lag    time.Duration
}

// Timing is the room's clock, which may be none.
func (t *Table) Timing() games.Clock {
	return games.Clock{Seconds: t.Clock, Bank: t.Bank, Increment: t.Increment, Days: t.Days}
}

// unstarted is true of a table that has been decided on, and is not yet stored. Its time counts from 0.
func (t *Table) unstarted() bool { return t.ClockFrom == 0 }

// limit gives the milliseconds for the decision at hand, in a room with no bank.
func (t *Table) limit() int64 {
	limit := time.Duration(t.Clock)*time.Second + time.Duration(t.Days)*day
	if t.Clock > 0 && !t.unstarted() {
		limit = min(max(t.play.Limit(limit), time.Second), day)
	}
	return limit.Milliseconds()
}

// Deadline is when the clock runs out, if it is running.
func (t *Table) Deadline() (at int64, running bool) {
	switch phase := t.Phase(); {
	case phase == Waiting && t.Paired != nil:
		return t.ClockFrom + showUpIn.Milliseconds(), true
	case t.awaitsPlayers():
		return t.ClockFrom + int64(t.Wait)*1000, true
	case phase != Playing:
		return 0, false
	case t.Bank == 0:
		return t.ClockFrom + t.limit(), t.Clock+t.Days > 0
	case t.unstarted():
		return int64(t.Bank) * 1000, true
	}
	at = math.MaxInt64
	for _, seat := range t.play.Turn() {
		if !t.computerPlays(seat) {
			at, running = min(at, t.turnFrom[seat]+t.Banks[seat]), true
		}
	}
	return at, running
}

// firstOutOfTime lists the seats whose time is up at the deadline.
func (t *Table) firstOutOfTime() []int {
	deadline, _ := t.Deadline()
	return slices.DeleteFunc(slices.Clone(t.play.Turn()), func(seat int) bool {
		return t.Bank > 0 && t.turnFrom[seat]+t.Banks[seat] > deadline
	})
}

// Overdue reports whether the deadline had passed at this time. Nobody runs out of time while the computer thinks.
func (t *Table) Overdue(at int64) bool {
	deadline, running := t.Deadline()
	return running && deadline <= at && t.computerToMove() < 0
}

// wind starts the clock for each new decision that these steps bring. An aside brings none to its own seat.
func (t *Table) wind(steps []record.Step, turnBefore []int, at int64) {
	if t.Bank > 0 {
		t.chargeBanks(steps, turnBefore, at)
	}
	for _, seat := range t.play.Turn() {
		t.Seats[seat].Asides = 0
		if !slices.Contains(turnBefore, seat) || slices.ContainsFunc(steps, func(s record.Step) bool { return s.Seat == seat || s.Undo }) {
			t.ClockFrom, t.turnFrom[seat] = at, at
			t.Turns += min(t.Days, 1)
		}
	}
}

// resume starts the decisions at hand afresh, as of from or else at. One of days needs from.
func (t *Table) resume(from, at int64) {
	if from == 0 && t.countsDays() {
		return
	}
	if t.ClockFrom = from; from == 0 {
		t.ClockFrom = at
	}
	for seat := range t.turnFrom {
		t.turnFrom[seat] = t.ClockFrom
	}
}

func (t *Table) countsDays() bool { return t.Days > 0 && t.Phase() == Playing }

// Interrupted reports whether a gap in service calls for a change to the clock, which must come before any move.
func (t *Table) Interrupted(s Service) bool {
	gap := min(s.Gap, s.Now) // a clock that is ahead may have dated it, and no entry could then come after it
	switch deadline, running := t.Deadline(); {
	case !running:
		return false
	case t.countsDays():
		return deadline <= gap
	case t.Bank > 0 && t.Phase() == Playing:
		return slices.ContainsFunc(t.play.Turn(), func(seat int) bool { return t.turnFrom[seat] < gap })
	}
	return t.ClockFrom < gap
}

// Tick gives the event that time calls for, or nil.
func (t *Table) Tick(s Service, online func(player string) bool) *Event {
	if t.awaitsPlayers() { // whoever has yet to come may be on any node
		s.Gap, s.Served = max(s.Gap, s.AnyGap), min(s.Served, s.Now-s.Lag.Milliseconds())
	}
	switch {
	case t.Interrupted(s):
		return t.resumeAfter(min(s.Gap, s.Now), s.Now)
	case t.Overdue(s.Served) && t.Phase() == Waiting:
		return t.closeWith(func(seat int) bool { return t.Seats[seat].Ready && online(t.Reserved[seat]) })
	case t.Overdue(s.Served):
		return &Event{Op: opTimeout}
	case t.Overdue(s.Now) && s.Now-s.Served > maxSilence.Milliseconds():
		return t.resumeAfter(s.Now, s.Now)
	}
	return nil
}

func (t *Table) resumeAfter(gap, now int64) *Event {
	e := Resume()
	switch {
	case t.countsDays():
		e.hints.From = gap + daysGrace.Milliseconds() - t.limit()
	case now-gap > comeBackIn.Milliseconds():
		e.hints.From = gap + comeBackIn.Milliseconds()
	}
	return e
}
