package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

var (
	errNoMatch      = protocol.WrongPhase.Errorf("no match is running")
	errMatchRunning = protocol.WrongPhase.Errorf("a match is running; wait until it is over")
	errLost         = protocol.WrongPhase.Errorf("you have already lost this match")
	errRecordFull   = protocol.IllegalMove.Limitf("a game must end a match within the bytes that docs/limits.md allows",
		"your moves have filled your part of the match's record; all that you can do is resign")
)

// Ready agrees to the next match.
func (t *Table) Ready(seat int, salt string, commit *string) (*Event, error) {
	_, _, fits := t.nextRules()
	switch {
	case t.Phase() == Playing && t.continuous && (t.Seats[seat].Paused || !t.dealtIn(seat)):
		return t.SitOut(seat, false) // with no salt, since the next commit is not on show yet
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case t.arranged() && t.Match != nil:
		return nil, errOneMatch
	case commit != nil && *commit != t.commit:
		return nil, protocol.WrongPhase.Englishf("that is not the commit of the next match")
	case !fits:
		return nil, t.errRulesChanged()
	case t.Seats[seat].Ready:
		return nil, nil
	}
	return &Event{Op: opReady, Seat: seat, Salt: salt}, nil
}

func (t *Table) errRulesChanged() error {
	return protocol.BadOptions.Worded("the rules of "+t.Game+" have changed, and no longer allow this room's options; make a new room",
		"the rules of this game have changed, and no longer allow this room's options; make a new room")
}

// checkCount refuses a request that was not made for the seat's next move in a running match.
func (t *Table) checkCount(seat, n int) error {
	switch {
	case n != t.Seats[seat].N:
		return protocol.StaleMove.Worded(fmt.Sprintf("your next move is number %d, not %d; a move sent twice counts once", t.Seats[seat].N, n),
			"the match has moved on; look at the board and try again")
	case t.Phase() != Playing:
		return errNoMatch
	}
	return nil
}

// Move makes a seat's move with this number, which came over a connection with this round trip.
func (t *Table) Move(seat, n int, move json.RawMessage, roundTrip time.Duration) (*Event, error) {
	if t.continuous && t.Phase() == Playing && !t.dealtIn(seat) {
		return nil, protocol.NotYourTurn.Errorf("you are not in this match; wait for the next")
	}
	if t.Phase() == Playing && !t.mayMove(seat) { // before the count, which the stand-in's moves raise
		return nil, errAway
	}
	if err := t.checkCount(seat, n); err != nil {
		return nil, err
	}
	move, err := t.play.Check(seat, move)
	switch {
	case errors.Is(err, engine.ErrNotYourTurn):
		return nil, protocol.NotYourTurn.Errorf("it is not your turn")
	case errors.Is(errors.Unwrap(err), engine.ErrIllegalMove):
		reason := fmt.Sprintf("%.300s", err)
		return nil, &protocol.Error{Code: protocol.IllegalMove, Text: reason, Game: t.Game, Message: reason}
	case errors.Is(err, engine.ErrIllegalMove):
		return nil, protocol.IllegalMove.Worded("that is not a legal move now; you.moves lists those that are", "that is not a legal move now")
	case t.Seats[seat].Asides >= maxAsides:
		return nil, protocol.RateLimited.Errorf("you can make %d moves between two of your turns; wait for the next", maxAsides)
	case !t.hasRoomFor(record.Step{Seat: seat, Move: engine.Must(move, err), Banks: t.Banks}):
		return nil, errRecordFull
	}
	e := &Event{Op: opMove, Seat: seat, Move: move}
	if t.Bank > 0 && t.toMove(seat) && !t.waits() {
		e.Lag = t.allowance(seat, roundTrip)
	}
	return e, nil
}

// Resign gives up the match.
func (t *Table) Resign(seat int) (*Event, error) {
	if err := t.checkInMatch(seat); err != nil {
		return nil, err
	}
	return &Event{Op: opResign, Seat: seat}, nil
}

// checkInMatch refuses a seat that has no part, or none any more, in a running match.
func (t *Table) checkInMatch(seat int) error {
	switch {
	case t.Phase() != Playing:
		return errNoMatch
	case !t.dealtIn(seat):
		return errNotDealtIn
	case !t.play.CanForfeit(seat):
		return errLost
	}
	return nil
}
