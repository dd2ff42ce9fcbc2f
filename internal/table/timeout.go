package table

import (
	"slices"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// What happens when a person does not move: a stand-in, a default move or a forfeit.

var errAway = protocol.NotYourTurn.Worded("the computer is playing for you; send back to take your seat again", "the computer is playing for you; take your seat again first")

// standsIn reports whether the computer plays for the person who began the match in this seat.
func (t *Table) standsIn(seat int) bool {
	return t.Seats[seat].Away || t.out[seat] != "" && t.Phase() == Playing && t.rules().StandIn
}

// mayMove is false of a seat that the computer plays for its person. While the match waits for them, they may move.
func (t *Table) mayMove(seat int) bool { return !t.standsIn(seat) || t.unattended && t.inMatch(seat) }

func (t *Table) computerPlays(seat int) bool { return t.Match.Seats[seat].Bot || t.standsIn(seat) }

// inMatch reports whether a seat has a person who has not lost yet.
func (t *Table) inMatch(seat int) bool { return t.Seats[seat].person() && t.play.CanForfeit(seat) }

// Back takes a seat back from the computer.
func (t *Table) Back(seat int) (*Event, error) {
	if err := t.checkInMatch(seat); err != nil || !t.Seats[seat].Away && !t.unattended {
		return nil, err
	}
	return &Event{Op: opBack, Seat: seat}, nil
}

func (t *Table) goAway(seat int, at int64) {
	if t.Bank > 0 && t.toMove(seat) && !t.waits() {
		t.endDecision(seat, at, !t.computerPlays(seat))
	}
	t.Seats[seat].Away = true
	t.grantReprieve(seat)
}

func (t *Table) comeBack(seat int, at int64) {
	t.Seats[seat].Away = false
	if t.unattended {
		t.attend(at)
	}
	if t.toMove(seat) {
		t.restart(seat, at)
	}
}

// runOut deals with each seat whose time is up.
func (t *Table) runOut(at int64) error {
	if t.unattended {
		return t.abandon(at)
	}
	late := t.firstOutOfTime()
	for _, seat := range late {
		if _, pending := t.abortsAt(seat); pending {
			return t.abort(seat, at)
		}
	}
	if t.play.PlaysUnattended() {
		t.Lapses++
	}
	var forfeits, lapsed []int
	for _, seat := range late {
		if !t.toMove(seat) || t.waits() { // another seat's default move has ended this seat's turn, or stopped its clock
			continue
		}
		if t.continuous && !t.computerPlays(seat) {
			t.Seats[seat].Paused = true
		}
		if t.rules().StandIn {
			t.goAway(seat, at)
			continue
		}
		move := engine.Must(t.play.Default(seat))
		if move == nil || !t.hasRoomFor(record.Step{Seat: seat, Move: move}) {
			forfeits = append(forfeits, seat)
			continue
		}
		engine.Must(t.play.Check(seat, move))
		if err := t.move(record.Step{Seat: seat, Move: move, Auto: true}, at, nil); err != nil {
			return err
		}
		t.grantReprieve(seat)
		lapsed = append(lapsed, seat)
	}
	t.lapsed = lapsed
	forfeits = slices.DeleteFunc(forfeits, func(seat int) bool { return !t.toMove(seat) || t.waits() })
	if len(forfeits) > 0 {
		return t.forfeit(record.Timeout, at, forfeits...)
	}
	return nil
}
