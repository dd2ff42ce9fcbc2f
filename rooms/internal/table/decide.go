package table

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// Each method here answers a request with an event, a refusal, or neither when
// there is nothing to change. None of them changes the table.

// vacateAfter is how long a player must have been offline to lose a seat.
const vacateAfter = 60 * time.Second

var (
	errNoMatch      = protocol.WrongPhase.Errorf("no match is running")
	errMatchRunning = protocol.WrongPhase.Errorf("a match is running; wait until it is over")
	errRecordFull   = protocol.IllegalMove.Limitf("a game must end a match within the bytes that docs/limits.md allows",
		"your moves have filled your part of the match's record; all that you can do is resign")
)

// Sit returns a player to their seat, or gives them the first free one.
func (t *Table) Sit(code string, player Player) (*Event, error) {
	at := t.SeatOf(player.ID)
	if at >= 0 && *t.Seats[at].Player == player {
		return nil, nil
	}
	if at < 0 && t.Phase() != Playing {
		at = slices.IndexFunc(t.Seats, Seat.free)
	}
	if at < 0 {
		return nil, protocol.RoomFull.Errorf("room %s is full; you can watch it instead", code)
	}
	return &Event{Op: opSit, Seat: at, Player: &player}, nil
}

// Ready agrees to the next match.
func (t *Table) Ready(seat int, salt string, commit *string) (*Event, error) {
	switch _, _, fits := t.nextRules(); {
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case commit != nil && *commit != t.commit:
		return nil, protocol.WrongPhase.Errorf("that is not the commit of the next match")
	case !fits:
		return nil, protocol.BadOptions.Errorf("the rules of %s have changed, and no longer allow this room's options; make a new room", t.Game)
	case t.Seats[seat].Ready:
		return nil, nil
	}
	return &Event{Op: opReady, Seat: seat, Salt: salt}, nil
}

// Move makes a seat's move with this number.
func (t *Table) Move(seat, n int, move json.RawMessage) (*Event, error) {
	switch {
	case n != t.Seats[seat].N:
		return nil, protocol.StaleMove.Errorf("your next move is number %d, not %d; a move sent twice counts once", t.Seats[seat].N, n)
	case t.Phase() != Playing:
		return nil, errNoMatch
	}
	move, err := t.play.Check(seat, move)
	switch {
	case errors.Is(err, games.ErrNotYourTurn):
		return nil, protocol.NotYourTurn.Errorf("it is not your turn")
	case errors.Is(err, games.ErrIllegalMove):
		return nil, protocol.IllegalMove.Errorf("that is not a legal move now; you.moves lists those that are")
	case !t.hasRoomFor(step{Seat: seat, Move: must(move, err)}):
		return nil, errRecordFull
	}
	return &Event{Op: opMove, Seat: seat, Move: move}, nil
}

// hasRoomFor gives each seat an equal part of the record, so that nobody can spoil a match by filling it.
func (t *Table) hasRoomFor(s step) bool {
	return t.written[s.Seat]+s.size() <= maxStepBytes/len(t.Seats)
}

// Resign gives up the match.
func (t *Table) Resign(seat int) (*Event, error) {
	switch {
	case t.Phase() != Playing:
		return nil, errNoMatch
	case !t.play.CanForfeit(seat):
		return nil, protocol.WrongPhase.Errorf("you have already lost this match")
	}
	return &Event{Op: opResign, Seat: seat}, nil
}

// Leave gives up the seat, and with it a running match.
func (*Table) Leave(seat int) (*Event, error) { return &Event{Op: opFree, Seat: seat}, nil }

// Fill gives the free seats to the computer.
func (t *Table) Fill() (*Event, error) {
	switch {
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case !t.Open():
		return nil, nil
	}
	return &Event{Op: opFill}, nil
}

// Vacate frees the computer's seat, or that of a player who has gone.
func (t *Table) Vacate(seat int, offlineFor func(player string) time.Duration) (*Event, error) {
	switch {
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case seat < 0 || seat >= len(t.Seats):
		return nil, protocol.BadRequest.Errorf("the field seat must be from 0 to %d", len(t.Seats)-1)
	case t.Seats[seat].free():
		return nil, nil
	case t.Seats[seat].person() && offlineFor(t.Seats[seat].Player.ID) < vacateAfter:
		return nil, protocol.BadRequest.Errorf("a player's seat can be freed once they have been offline for a minute")
	}
	return &Event{Op: opFree, Seat: seat}, nil
}
