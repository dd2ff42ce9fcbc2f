package table

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/timing"
)

// A quick match with a bank comes to nothing if a stranger never begins it.

// firstMoveIn is how long each seat has for its first move.
var firstMoveIn = timing.Settable("abort", 30*time.Second)

// abortable reports whether giving the running match up would abort it.
func (t *Table) abortable() bool {
	return t.Bank > 0 && !t.continuous && slices.Contains(t.moved, false) && t.quick() && t.pairedAll(t.Match.Seats)
}

// abortsAt gives when a seat that is to move must have made its first move, if it has yet to.
func (t *Table) abortsAt(seat int) (at int64, pending bool) {
	if t.moved[seat] || t.earlierRules || t.waits() || !t.abortable() {
		return 0, false
	}
	return min(t.turnFrom[seat]+firstMoveIn.Milliseconds(), t.bankEmptyAt(seat)), true
}

// forgetFirstMoves follows a takeback in a match that has not begun in earnest. A seat with no move left has its first to make again.
func (t *Table) forgetFirstMoves() {
	for seat := range t.moved {
		t.moved[seat] = t.moved[seat] && t.play.CanUndo(seat)
	}
}

func (t *Table) abort(seat int, at int64) error {
	return t.addSteps(at, nil, record.Step{Seat: seat, End: record.Aborted})
}
