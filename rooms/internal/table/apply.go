package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// Apply makes a change that was stored at this time. It lets a game's panic through.
func (t *Table) Apply(e *Event, at int64, catalog []*games.Game) error {
	if e.Cuts() {
		*t = *e.Table
		t.removed = e.hints.Removed
		return t.restore(at, e.hints.Drawn, catalog)
	}
	if e.Seat < 0 || e.Seat >= len(t.Seats) {
		return damaged("an event has no seat %d", e.Seat)
	}
	if e.Host != nil {
		t.Host = *e.Host
	}
	if e.hints.Removed != nil {
		t.removed = slices.Concat(t.removed[max(0, len(t.removed)+1-maxRemoved):], e.hints.Removed)
	}
	s := &t.Seats[e.Seat]
	switch e.Op {
	case opSit:
		s.Player = e.Player
	case opReady:
		s.Ready, s.Salt = true, e.Salt
	case opMove:
		s.N++
		return t.step(step{Seat: e.Seat, Move: e.Move}, at, e.hints.Drawn)
	case opResign:
		return t.step(step{Seat: e.Seat, Forfeit: resigned}, at, nil)
	case opTimeout:
		return t.step(step{Forfeit: timeout}, at, nil)
	case opFree:
		return t.free(e.Seat, at)
	case opRemove:
		return t.remove(e, at)
	case opSettle:
		t.settle(e)
	case opFill:
		t.fill()
	case opResume:
		t.ClockFrom = cmp.Or(e.hints.From, at)
	case opClose:
		t.closed = e.Reason
	default:
		return fmt.Errorf("%w: it has the event %.20q", ErrNewer, e.Op)
	}
	return nil
}

func (t *Table) free(seat int, at int64) error {
	t.Seats[seat] = Seat{N: t.Seats[seat].N}
	if t.play != nil && t.play.CanForfeit(seat) {
		return t.step(step{Seat: seat, Forfeit: resigned}, at, nil)
	}
	return nil
}

func (t *Table) remove(e *Event, at int64) error {
	if e.Bar {
		t.Barred = append(slices.Clip(t.Barred), e.Removes())
	}
	seat := t.SeatOf(e.Removes())
	if seat < 0 {
		return nil
	}
	t.Unlisted = t.Unlisted || t.Phase() == Playing
	return t.free(seat, at)
}

func (t *Table) settle(e *Event) {
	if e.Chat != nil {
		t.Chat = storedChat(*e.Chat)
	}
	if e.Locked != nil {
		t.Locked = *e.Locked
	}
}

func (t *Table) fill() {
	for i := range t.Seats {
		if t.Seats[i].free() {
			t.Seats[i].Player = computerAt(i)
		}
	}
}

// restore works out all that a stored table leaves unsaid.
func (t *Table) restore(at int64, drawn []int, catalog []*games.Game) (err error) {
	if t.Format > tableFormat {
		return fmt.Errorf("%w: it has format %d", ErrNewer, t.Format)
	}
	if t.game = find(catalog, t.Game); t.game == nil {
		return t.missing()
	}
	t.commit, t.options, t.ClockFrom = t.Seed.commit(), protocol.Encode(t.Options), cmp.Or(t.ClockFrom, at)
	t.play, t.written, t.drawn = nil, make([]int, len(t.Seats)), make([]int, len(t.Seats))
	t.out, t.turnFrom = make([]string, len(t.Seats)), slices.Repeat([]int64{t.ClockFrom}, len(t.Seats))
	if t.Match == nil {
		return nil
	}
	if t.game.AtVersion(t.Match.Rules) == nil {
		return t.missing()
	}
	t.play, err = t.Match.replay(t.game, (*games.Match).Apply, nil)
	if err != nil || len(t.Match.Seats) != len(t.Seats) || t.Match.Ended != 0 && !t.play.Over() {
		return damaged("its match does not replay: %v", err)
	}
	t.count(t.Match.Moves, drawn)
	t.finishIfOver(at)
	return nil
}

func (t *Table) missing() error {
	missing := &MissingError{Game: t.Game}
	if t.Match != nil {
		missing.Rules = t.Match.Rules
	}
	if t.game != nil {
		missing.Own = t.game.Info().Version
	}
	return missing
}

// step adds a move or forfeit to the match.
func (t *Table) step(s step, at int64, drawn []int) error {
	if t.play == nil {
		return damaged("a move comes before any match")
	}
	before := t.play.Turn()
	steps, err := s.take(t.play, (*games.Match).Apply)
	if err != nil {
		return damaged("a step is refused: %v", err)
	}
	t.Match.Moves = append(t.Match.Moves, steps...)
	t.count(steps, drawn)
	for _, seat := range t.play.Turn() {
		if decidesAfresh(seat, steps, before) {
			t.ClockFrom, t.turnFrom[seat] = at, at
		}
	}
	t.finishIfOver(at)
	return nil
}

// count takes note of who has forfeited in these steps, and of what they have used up: bytes of the record, and the computer's draws.
func (t *Table) count(steps []step, drawn []int) {
	for _, s := range steps {
		t.written[s.Seat] += s.size()
		t.out[s.Seat] = cmp.Or(t.out[s.Seat], s.Forfeit)
	}
	if slices.ContainsFunc(steps, t.Match.byComputer) {
		t.drawn = nil
		if len(drawn) == len(t.Seats) {
			t.drawn = drawn
		}
	}
}

func (t *Table) finishIfOver(at int64) {
	if !t.play.Over() || t.Match.Ended != 0 {
		return
	}
	t.Match.Ended, t.Match.Results, t.Match.Reason = at, t.play.Results(), t.Match.reason()
	for i := range t.Seats {
		if t.Match.Results[i] == games.Won && !t.Seats[i].free() {
			t.Seats[i].Wins++
		}
	}
}
