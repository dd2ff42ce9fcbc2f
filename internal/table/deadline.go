package table

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/record"
)

// How a table's clock follows its match, and what happens at a deadline. The rules are in doc.go.

const (
	// showUpIn is how long the players of a quick match have to start it.
	showUpIn = 10 * time.Second
	// comeBackIn is the latest after an outage that a clock starts afresh, however much later its room is loaded.
	comeBackIn = 10 * time.Second
	// maxSilence is a little longer than it takes to give up a node that has died.
	maxSilence = 4 * time.Second
	// daysGrace is what a decision of days gets if it ran out during an outage.
	daysGrace = time.Hour
)

// Service is what a read of the store showed of the nodes being up.
type Service struct {
	// Now is the time of the read.
	Now int64
	// Gap is when the last outage ended.
	Gap int64
	// Served is the time until which the nodes are known to have been up.
	Served int64
	// AnyGap and Lag also cover the nodes that have none of the room's players.
	AnyGap int64
	Lag    time.Duration
}

// limit gives the milliseconds for the decision at hand, in a room with no bank.
func (t *Table) limit() int64 {
	limit := t.perDecision()
	if t.Seconds > 0 && !t.unstarted() {
		limit = min(max(t.play.Limit(limit), time.Second), day)
	}
	return limit.Milliseconds()
}

// Deadline is when the clock runs out, if it is running. It waits for a move with the most lag that can be forgiven.
func (t *Table) Deadline() (at int64, running bool) { return t.deadlineFor(maxLag) }

// deadlineFor is Deadline for a connection with this round trip.
func (t *Table) deadlineFor(roundTrip time.Duration) (at int64, running bool) {
	phase := t.Phase()
	switch {
	case phase == Waiting && t.quick():
		return t.ClockFrom + showUpIn.Milliseconds(), true
	case t.awaitsPlayers():
		return t.ClockFrom + int64(t.Wait)*1000, true
	case phase != Playing:
		return 0, false
	case t.unstarted() && t.Bank > 0:
		return min(t.fullBank(), firstMoveIn.Milliseconds()), true
	case t.unattended:
		return t.abandonsAt(), true
	case t.waits():
		return t.waitEndsAt(), true
	case t.Bank == 0:
		return t.ClockFrom + t.limit(), t.perDecision() > 0
	}
	first, running := t.firstTimeUp()
	for _, seat := range t.play.Turn() {
		if t.timeUpAt(seat) == first {
			at = max(at, first+t.allowance(seat, roundTrip))
		}
	}
	return at, running
}

// timeUpAt gives when a seat that is to move against a bank has no time left.
func (t *Table) timeUpAt(seat int) int64 {
	if at, pending := t.abortsAt(seat); pending {
		return at
	}
	return t.bankEmptyAt(seat)
}

// firstTimeUp gives the earliest timeUpAt of the people who are to move, if there are any.
func (t *Table) firstTimeUp() (at int64, running bool) {
	at = math.MaxInt64
	for _, seat := range t.play.Turn() {
		if !t.computerPlays(seat) {
			at, running = min(at, t.timeUpAt(seat)), true
		}
	}
	return at, running
}

// bankLeft gives what a seat has in its bank at this time.
func (t *Table) bankLeft(seat int, now int64) int64 {
	if !t.toMove(seat) || t.computerPlays(seat) || t.unattended || t.waits() {
		return t.Banks[seat]
	}
	return t.bankAt(seat, now)
}

// firstOutOfTime lists the seats whose time is up at the deadline.
func (t *Table) firstOutOfTime() []int {
	seats := slices.Clone(t.play.Turn())
	if t.Bank == 0 {
		return seats
	}
	first, _ := t.firstTimeUp()
	return slices.DeleteFunc(seats, func(seat int) bool { return t.timeUpAt(seat) > first })
}

// Overdue reports whether the deadline had passed at this time.
func (t *Table) Overdue(at int64) bool { return t.TooLate(at, maxLag) }

// TooLate reports whether a request that arrived at this time, over a connection with this round trip, was sent after the clock
// had run out. Nobody runs out of time while the computer thinks, but a wait ends all the same.
func (t *Table) TooLate(at int64, roundTrip time.Duration) bool {
	deadline, running := t.deadlineFor(roundTrip)
	return running && deadline <= at && (t.waits() || t.computerToMove() < 0)
}

// beginDecisions starts the clock for each new decision that these steps bring. An aside brings no decision to its own seat.
func (t *Table) beginDecisions(steps []record.Step, turnBefore []int, at int64) {
	for _, seat := range t.play.Turn() {
		t.Seats[seat].Asides = 0
		if !slices.Contains(turnBefore, seat) || slices.ContainsFunc(steps, func(s record.Step) bool { return s.Seat == seat || s.Undo }) {
			t.beginDecision(seat, at)
		}
	}
}

// chargeBanks charges for the decisions that these steps have ended, and writes the times in the steps.
func (t *Table) chargeBanks(steps []record.Step, turnBefore []int, at int64) {
	first := &steps[0]
	for _, seat := range turnBefore {
		moved := first.Move != nil && first.Seat == seat
		if !moved && !first.Undo && t.toMove(seat) && !t.waits() {
			continue
		}
		byPerson := !t.computerPlays(seat)
		spent := t.endDecision(seat, at, byPerson)
		if moved {
			first.MS = &spent
		}
		if moved && byPerson {
			t.addIncrement(seat)
		}
	}
	steps[len(steps)-1].Banks = slices.Clone(t.Banks)
}

// resume starts the decisions at hand afresh, as of from or else at. A decision of days needs from.
func (t *Table) resume(from, at int64) {
	if from == 0 && t.countsDays() {
		return
	}
	t.restartAll(cmp.Or(from, at))
	t.restartWait(t.ClockFrom)
	if t.countsDays() { // so that the new deadline is announced
		t.Turns++
	}
}

func (t *Table) countsDays() bool {
	return t.Days > 0 && t.Phase() == Playing && !t.unattended && !t.waits()
}

// Interrupted reports whether an outage calls for a change to the clock, which must come before any move.
func (t *Table) Interrupted(s Service) bool {
	gap := min(s.Gap, s.Now) // a clock that is ahead may have dated the outage, and no entry could then come after it
	deadline, running := t.Deadline()
	switch {
	case !running:
		return false
	case t.waits() && !t.unattended:
		return t.WaitFrom < gap
	case t.countsDays():
		return deadline <= gap
	case t.Bank > 0 && t.Phase() == Playing && !t.unattended:
		return slices.ContainsFunc(t.play.Turn(), func(seat int) bool { return t.turnFrom[seat] < gap })
	}
	return t.ClockFrom < gap
}

// Tick gives the event that time calls for, or nil.
func (t *Table) Tick(s Service, online func(player string) bool) *Event {
	if t.awaitsPlayers() { // whoever has yet to come may be on any node
		s.Gap = max(s.Gap, s.AnyGap)
		s.Served = min(s.Served, s.Now-s.Lag.Milliseconds())
	}
	switch {
	case t.unattended && !t.Paused:
		return t.pauseOrAbandon(online)
	case t.Interrupted(s):
		return t.resumeAfter(min(s.Gap, s.Now), s.Now)
	case t.Overdue(s.Served) && t.Phase() == Waiting:
		return t.endWait(online)
	case t.Overdue(s.Served) && t.waits() && !t.unattended:
		return &Event{Op: opElapse}
	case t.Overdue(s.Served):
		return &Event{Op: opTimeout}
	case t.Overdue(s.Now) && s.Now-s.Served > maxSilence.Milliseconds():
		return t.resumeAfter(s.Now, s.Now)
	}
	return nil
}

// resumeAfter gives the event that makes up for an outage which ended at gap.
func (t *Table) resumeAfter(gap, now int64) *Event {
	e := Resume()
	switch {
	case t.countsDays():
		e.From = gap + daysGrace.Milliseconds() - t.limit()
	case now-gap > comeBackIn.Milliseconds():
		e.From = gap + comeBackIn.Milliseconds()
	}
	return e
}
