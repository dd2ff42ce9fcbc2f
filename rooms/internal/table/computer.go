package table

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/games"
)

// Question asks for the computer's move. It shares nothing that the table
// changes, so another goroutine may answer it.
type Question struct {
	game  *games.Game
	match Record
	seat  int
	drawn []int
}

// computerToMove gives a seat in which the computer is to move, or -1.
func (t *Table) computerToMove() int {
	if t.Phase() == Playing {
		for _, seat := range t.play.Turn() {
			if t.Match.Seats[seat].Bot {
				return seat
			}
		}
	}
	return -1
}

// Question gives what the computer must be asked now, or nil.
func (t *Table) Question() *Question {
	seat := t.computerToMove()
	if seat < 0 {
		return nil
	}
	return &Question{t.game, *t.Match, seat, t.drawn}
}

// Awaits reports whether the match still stands as it did when the question was asked.
func (t *Table) Awaits(q *Question) bool {
	return t.Phase() == Playing && t.Match.Match == q.match.Match && len(t.Match.Moves) == len(q.match.Moves)
}

// Accept checks the computer's answer to a question that the table awaits.
// One that won't do means a broken game.
func (t *Table) Accept(answer *Event) *Event {
	answer.Move = must(t.play.Check(answer.Seat, answer.Move))
	if !t.hasRoomFor(step{Seat: answer.Seat, Move: answer.Move}) {
		panic("the computer's moves have filled its part of the record")
	}
	return answer
}

// Computer answers one table's questions, one at a time. It follows the match
// on a copy of its own, so the table goes on taking requests while it thinks.
type Computer struct {
	match string
	play  *games.Match
	steps int   // how many of the match's steps play has taken
	drawn []int // as of those
}

// Answer gives the computer's move.
func (c *Computer) Answer(q *Question) (answer *Event, err error) {
	defer Recover(&err)
	c.catchUp(q)
	move, position, err := c.play.Choose(q.seat, c.drawn[q.seat])
	answer = &Event{Op: opMove, Seat: q.seat, Move: must(move, err), hints: hints{Drawn: slices.Clone(c.drawn)}}
	answer.hints.Drawn[q.seat] = position
	return answer, nil
}

// catchUp takes the steps since the last question. If their entries did not say
// how much the computer drew, it must make those choices again to find out.
func (c *Computer) catchUp(q *Question) {
	if c.match != q.match.Match {
		*c = Computer{match: q.match.Match, play: must(q.match.begin(q.game)), drawn: make([]int, len(q.match.Seats))}
	}
	move := func(play *games.Match, seat int, move json.RawMessage) error {
		if q.drawn == nil && q.match.Seats[seat].Bot {
			_, c.drawn[seat], _ = play.Choose(seat, c.drawn[seat])
		}
		return play.Apply(seat, move)
	}
	if err := q.match.playOn(c.play, c.steps, move, nil); err != nil {
		panic(err)
	}
	c.steps = len(q.match.Moves)
	copy(c.drawn, q.drawn)
}
