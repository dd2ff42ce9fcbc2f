package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// The reasons why a match ends.
const (
	Played    = "played"
	Resigned  = "resigned"
	Removed   = "removed"
	Timeout   = "timeout"
	Agreed    = "agreed"
	Abandoned = "abandoned"
	Aborted   = "aborted"
)

// Step is one line of a record. It has one of Move, Forfeit, Undo, End and Elapsed.
type Step struct {
	Seat int             `json:"seat"`
	Move json.RawMessage `json:"move,omitempty"`
	// Auto marks a move that was made for a person.
	Auto bool `json:"auto,omitempty"`
	// Forfeit is [Resigned], [Removed] or [Timeout].
	Forfeit string `json:"forfeit,omitempty"`
	// Undo takes back the seat's last move, and all after it.
	Undo bool `json:"undo,omitempty"`
	// End is [Agreed], [Abandoned] or [Aborted]. The seat of an abort did not move in time, or gave up.
	End string `json:"end,omitempty"`
	// Elapsed is the end of a wait, which is no seat's. Seat is then 0, and a stored record leaves it out.
	Elapsed bool `json:"elapsed,omitempty"`

	// In a match with a bank: how long a move took, and what each seat had left after the step.
	MS    *int64  `json:"ms,omitempty"`
	Banks []int64 `json:"banks_ms,omitempty"`
}

// Size is about how many bytes the step takes in a record.
func (s Step) Size() int { return len(`{"seat":10,"move":},`) + len(s.Move) + 20*len(s.Banks) }

// IsOwnMove is true of a move that was not made for the seat.
func (s Step) IsOwnMove() bool { return s.Move != nil && !s.Auto }

func (s Step) kinds() (n int) {
	for _, has := range [...]bool{s.Move != nil, s.Forfeit != "", s.Undo, s.End != "", s.Elapsed} {
		if has {
			n++
		}
	}
	return n
}

// Mover makes a step's move. The Mover of [Verify] also checks what the computer chose.
type Mover func(match *engine.Match, s Step) error

// ApplyMove is the [Mover] that takes any legal move.
func ApplyMove(match *engine.Match, s Step) error { return match.Apply(s.Seat, s.Move) }

// take plays the first of these steps, or all the timeouts of one moment. It
// gives how many it took, and the lowest format of a record that can have them.
func take(match *engine.Match, game engine.Info, steps []Step, move Mover) (taken, format int, err error) {
	s := steps[0]
	switch {
	case s.Elapsed && (s.kinds() > 1 || s.Seat != 0 || s.Auto):
		return 0, 0, errors.New("it is no seat's, and has no move, forfeit, takeback or end")
	case s.kinds() > 1:
		return 0, 0, errors.New("it is both a move and a forfeit, takeback or end")
	case s.Elapsed:
		return 1, 3, match.Elapse()
	case s.Undo:
		return 1, 2, match.Undo(s.Seat)
	case s.End == Agreed && slices.Contains(game.Offers, games.OfferDraw), s.End == Abandoned && match.PlaysUnattended():
		return 1, 2, match.Draw()
	case s.End == Aborted:
		return 1, 3, match.Abort()
	case s.End != "":
		return 0, 0, fmt.Errorf("%.20q is no way for this game to end", s.End)
	case s.Forfeit == Resigned:
		return 1, formatFor(game.StandIn), match.Forfeit(s.Seat)
	case s.Forfeit == Removed:
		return 1, 3, match.Forfeit(s.Seat)
	case s.Forfeit == Timeout:
		return timeOut(match, steps)
	case s.Forfeit != "":
		return 0, 0, fmt.Errorf("%.20q is no way to forfeit", s.Forfeit)
	default:
		return 1, formatFor(!slices.Contains(match.Turn(), s.Seat)), move(match, s)
	}
}

func timeOut(match *engine.Match, steps []Step) (taken, format int, err error) {
	var seats []int
	turn := match.Turn()
	for _, s := range steps {
		if s.Forfeit != Timeout || s.kinds() > 1 || !slices.Contains(turn, s.Seat) || slices.Contains(seats, s.Seat) {
			break
		}
		seats = append(seats, s.Seat)
	}
	if len(seats) == 0 && !match.Over() {
		return 0, 0, errors.New("it was not to move, and so could not time out")
	}
	// In the order of the turn, whatever that of the record.
	seats = slices.DeleteFunc(slices.Clone(turn), func(seat int) bool { return !slices.Contains(seats, seat) })
	if err := match.TimeOut(seats...); err != nil {
		return 0, 0, err
	}
	return len(seats), formatFor(len(seats) < len(turn) || match.Over() && match.Results()[seats[0]] != games.Lost), nil
}

func formatFor(newKindOfStep bool) int {
	if newKindOfStep {
		return 2
	}
	return 1
}
