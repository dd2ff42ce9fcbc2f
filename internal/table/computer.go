package table

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/thinkers"
	"github.com/parlor/parlor/internal/timing"
)

// maxPause is the most that a game's computer waits for the sake of those who watch.
var maxPause = timing.Settable("pause", 5*time.Second)

// Question asks for the computer's move. It shares nothing that the table
// changes, so another goroutine may answer it.
type Question struct {
	// Thinks is true if the answer may take long.
	Thinks bool
	// Budget is about how long the answer should take.
	Budget time.Duration
	// NotBefore is the earliest time for the move, so that a person can follow.
	NotBefore int64

	game  *engine.Game
	match record.Record
	seat  int
	drawn []int
}

// computerToMove gives a seat in which the computer is to move, or -1.
func (t *Table) computerToMove() int {
	if t.Phase() == Playing && !t.unattended {
		for _, seat := range t.play.Turn() {
			if t.computerPlays(seat) {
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
	rules := t.rules()
	budget := t.thinkingBudget(t.computerPlays)
	if t.waits() {
		budget = min(budget, t.WaitLength()/10)
	}
	pause := min(rules.Pause, maxPause)
	if budget < time.Second {
		pause = min(pause, budget)
	}
	return &Question{
		Thinks: rules.Thinks, Budget: budget, NotBefore: t.turnFrom[seat] + pause.Milliseconds(),
		game: t.game, match: *t.Match, seat: seat, drawn: t.drawn,
	}
}

// Awaits reports whether the match still stands as it did when the question was asked.
func (t *Table) Awaits(q *Question) bool {
	return t.Phase() == Playing && t.Match.Match == q.match.Match && len(t.Match.Moves) == len(q.match.Moves) &&
		t.computerPlays(q.seat) && !t.unattended
}

// Accept checks the computer's answer to a question that the table awaits.
// An illegal answer means a broken game.
func (t *Table) Accept(answer *Event) *Event {
	answer.Move = engine.Must(t.play.Check(answer.Seat, answer.Move))
	// A person who has filled their part must not be able to break the room by leaving it to a stand-in.
	if !answer.Auto && !t.hasRoomFor(record.Step{Seat: answer.Seat, Move: answer.Move}) {
		panic("the computer's moves have filled its part of the record")
	}
	return answer
}

// Computer answers one table's questions, one at a time. It follows the match
// on a copy of its own, so the table goes on taking requests while it thinks.
type Computer struct {
	match string
	play  *engine.Match
	steps int   // how many of the match's steps play has taken
	drawn []int // as of those steps
}

// Answer gives the computer's move. If the game's Think fails, the move is a plain one, and failed is told why.
func (c *Computer) Answer(ctx context.Context, q *Question, pool *thinkers.Pool, failed func(error)) (answer *Event, err error) {
	defer engine.Recover(&err)
	c.catchUp(q)
	answer = &Event{Op: opMove, Seat: q.seat, Auto: !q.match.Seats[q.seat].Bot, hints: hints{Drawn: slices.Clone(c.drawn)}}
	if q.Thinks {
		answer.Move, err = c.think(ctx, q, pool)
		if err == nil {
			return answer, nil
		}
		failed(err)
	}
	move, position, err := c.play.Choose(q.seat, c.drawn[q.seat])
	answer.Move = engine.Must(move, err)
	answer.Drawn[q.seat] = position
	return answer, nil
}

// think gives Think a match of its own, since Think may spoil the match, or never return.
func (c *Computer) think(ctx context.Context, q *Question, pool *thinkers.Pool) (json.RawMessage, error) {
	kind := thinkers.Kind{Game: q.match.Game, Level: max(1, q.match.Level)}
	move, err := pool.Run(ctx, kind, q.Budget, func(ctx context.Context, budget time.Duration) (move json.RawMessage, err error) {
		defer engine.Recover(&err)
		return engine.Must(q.match.Restore(q.game)).Think(ctx, q.seat, kind.Level, budget)
	})
	if err != nil {
		return nil, err
	}
	if _, err := c.play.Check(q.seat, move); err != nil {
		return nil, fmt.Errorf("it chose %.100s: %w", move, err)
	}
	return move, nil
}

// catchUp takes the steps since the last question. If their entries did not say
// how much the computer drew, it must make those choices again to find out.
func (c *Computer) catchUp(q *Question) {
	if c.match != q.match.Match {
		*c = Computer{match: q.match.Match, play: engine.Must(q.match.Begin(q.game)), drawn: make([]int, len(q.match.Seats))}
	}
	move := func(play *engine.Match, s record.Step) error {
		if q.drawn == nil && q.match.ByComputer(s, q.game) {
			_, c.drawn[s.Seat], _ = play.Choose(s.Seat, c.drawn[s.Seat])
		}
		return record.ApplyMove(play, s)
	}
	if err := q.match.PlayOn(c.play, q.game, c.steps, move); err != nil {
		panic(err)
	}
	c.steps = len(q.match.Moves)
	copy(c.drawn, q.drawn)
}
