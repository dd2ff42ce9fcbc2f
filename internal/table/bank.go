package table

import (
	"time"

	"github.com/parlor/parlor/internal/record"
)

// reprieve is what an empty bank gets when its running out is no forfeit, or its player could never move again.
const reprieve = 10 * time.Second

// left gives what a seat has in its bank at this time. Banks has it as of the start of the seat's decision.
func (t *Table) left(seat int, now int64) int64 {
	if !t.toMove(seat) || t.computerPlays(seat) {
		return t.Banks[seat]
	}
	return max(0, t.Banks[seat]-max(0, now-t.turnFrom[seat]))
}

// charge ends a seat's decision, and gives how long it took.
func (t *Table) charge(seat int, at int64) (spent int64) {
	spent = max(0, at-t.turnFrom[seat])
	if !t.computerPlays(seat) {
		t.Banks[seat] = max(0, t.Banks[seat]-spent)
	}
	t.turnFrom[seat] = at
	return spent
}

// chargeBanks settles the decisions that these steps have ended, and writes the times in them.
func (t *Table) chargeBanks(steps []record.Step, turnBefore []int, at int64) {
	s := &steps[0]
	for _, seat := range turnBefore {
		moved := s.Move != nil && s.Seat == seat
		if !moved && !s.Undo && t.toMove(seat) {
			continue
		}
		spent := t.charge(seat, at)
		if moved {
			s.MS = &spent
		}
		if moved && !t.computerPlays(seat) {
			t.Banks[seat] += int64(t.Increment) * 1000
		}
	}
	steps[len(steps)-1].Banks = append([]int64{}, t.Banks...)
}

// refill follows a timeout that leaves the seat in the match.
func (t *Table) refill(seat int) {
	if t.Bank > 0 {
		t.Banks[seat] = max(t.Banks[seat], min(reprieve.Milliseconds(), int64(t.Bank)*1000))
	}
}
