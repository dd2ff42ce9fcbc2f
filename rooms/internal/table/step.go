package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

// What ends a match.
const (
	played    = "played"
	resigned  = "resigned"
	timeout   = "timeout"
	agreed    = "agreed"
	abandoned = "abandoned"
)

// step is one line of a record. It has one of Move, Forfeit, Undo and End.
type step struct {
	Seat int             `json:"seat"`
	Move json.RawMessage `json:"move,omitempty"`
	// Auto marks a move that was made for a person.
	Auto bool `json:"auto,omitempty"`
	// Forfeit is resigned or timeout.
	Forfeit string `json:"forfeit,omitempty"`
	// Undo takes back the seat's last move, and all after it.
	Undo bool `json:"undo,omitempty"`
	// End is agreed or abandoned.
	End string `json:"end,omitempty"`

	// In a match with a bank: how long a move took, and what each seat had left after the step.
	MS    *int64  `json:"ms,omitempty"`
	Banks []int64 `json:"banks_ms,omitempty"`
}

// size is about how many bytes the step takes in a record.
func (s step) size() int { return len(`{"seat":10,"move":},`) + len(s.Move) + 20*len(s.Banks) }

func (s step) kinds() (n int) {
	for _, has := range [...]bool{s.Move != nil, s.Forfeit != "", s.Undo, s.End != ""} {
		if has {
			n++
		}
	}
	return n
}

// mover makes a step's move. One that verifies also checks what the computer chose.
type mover func(play *games.Match, s step) error

func apply(play *games.Match, s step) error { return play.Apply(s.Seat, s.Move) }

// take plays the first of these steps, or all the timeouts of one moment. It
// gives how many it took, and the lowest format of a record that can have them.
func take(play *games.Match, game games.Info, steps []step, move mover) (taken, format int, err error) {
	switch s := steps[0]; {
	case s.kinds() > 1:
		return 0, 0, errors.New("it is both a move and a forfeit, takeback or end")
	case s.Undo:
		return 1, 2, play.Undo(s.Seat)
	case s.End == agreed && slices.Contains(game.Offers, games.OfferDraw), s.End == abandoned && play.PlaysUnattended():
		return 1, 2, play.Draw()
	case s.End != "":
		return 0, 0, fmt.Errorf("%.20q is no way for this game to end", s.End)
	case s.Forfeit == resigned:
		return 1, formatFor(game.StandIn), play.Forfeit(s.Seat)
	case s.Forfeit == timeout:
		return timeOut(play, steps)
	case s.Forfeit != "":
		return 0, 0, fmt.Errorf("%.20q is no way to forfeit", s.Forfeit)
	default:
		return 1, formatFor(!slices.Contains(play.Turn(), s.Seat)), move(play, s)
	}
}

func timeOut(play *games.Match, steps []step) (taken, format int, err error) {
	var seats []int
	turn := play.Turn()
	for _, s := range steps {
		if s.Forfeit != timeout || s.kinds() > 1 || !slices.Contains(turn, s.Seat) || slices.Contains(seats, s.Seat) {
			break
		}
		seats = append(seats, s.Seat)
	}
	if len(seats) == 0 && !play.Over() {
		return 0, 0, errors.New("it was not to move, and so could not time out")
	}
	// In the order of the turn, whatever that of the record.
	seats = slices.DeleteFunc(slices.Clone(turn), func(seat int) bool { return !slices.Contains(seats, seat) })
	if err := play.TimeOut(seats...); err != nil {
		return 0, 0, err
	}
	return len(seats), formatFor(len(seats) < len(turn) || play.Over() && play.Results()[seats[0]] != games.Lost), nil
}

func formatFor(newKindOfStep bool) int {
	if newKindOfStep {
		return 2
	}
	return 1
}
