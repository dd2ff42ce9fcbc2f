package table

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/record"
)

// maxAsides is how many moves a seat may make between two of its turns.
const maxAsides = 20

// rules describes the game under the version of the running or last match.
func (t *Table) rules() engine.Info { return t.game.AtVersion(t.Match.Rules).Info() }

func (t *Table) toMove(seat int) bool { return slices.Contains(t.play.Turn(), seat) }

// move adds a seat's move to the match. Drawn is where the computer's streams stand after it, if it drew.
func (t *Table) move(s record.Step, at int64, drawn []int) error {
	seat := &t.Seats[s.Seat]
	if seat.N++; !t.toMove(s.Seat) {
		seat.Asides++
	}
	if !s.Auto && !seat.bot() {
		t.Lapses = 0
	}
	t.lapseOffers(s.Seat)
	return t.addSteps(at, drawn, s)
}

// forfeit adds resignations or timeouts to the match.
func (t *Table) forfeit(how string, at int64, seats ...int) error {
	steps := make([]record.Step, len(seats))
	for i, seat := range seats {
		steps[i] = record.Step{Seat: seat, Forfeit: how}
	}
	delete(t.Offers, games.OfferUndo)
	return t.addSteps(at, nil, steps...)
}

// addSteps adds what happens at one moment to the match, and winds the clocks.
func (t *Table) addSteps(at int64, drawn []int, steps ...record.Step) error {
	before, earlier := t.play.Turn(), len(t.Match.Moves)
	if err := t.Match.Add(t.play, t.game, steps...); err != nil {
		return damaged("a step is refused: %v", err)
	}
	t.wind(t.Match.Moves[earlier:], before, at)
	t.count(t.Match.Moves[earlier:], drawn)
	t.finishIfOver(at)
	return nil
}

// count takes note of who has forfeited in these steps, and of what they have used up: bytes of the record, and the computer's draws.
func (t *Table) count(steps []record.Step, drawn []int) {
	for _, s := range steps {
		t.written[s.Seat] += s.Size()
		t.out[s.Seat] = cmp.Or(t.out[s.Seat], s.Forfeit)
	}
	if slices.ContainsFunc(steps, func(s record.Step) bool { return t.Match.ByComputer(s, t.game) }) {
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
	for seat := range t.Seats {
		if t.standsIn(seat) {
			t.Match.Away = append(t.Match.Away, seat)
		}
	}
	t.Match.Ended, t.Match.Outcome, t.Offers, t.Lapses = at, t.Match.OutcomeOf(t.play, t.game), nil, 0
	t.Match.Rated = t.Match.Rated && t.Match.Reason != record.Abandoned && t.Match.EverySeatMoved()
	for i := range t.Seats {
		s := &t.Seats[i]
		if s.Away, s.Asides = false, 0; t.Match.Results[i] == games.Won && !s.free() {
			s.Wins++
		}
	}
}

// Deserted reports whether any player of the running or last match has left their seat.
func (t *Table) Deserted() bool {
	return slices.ContainsFunc(t.Match.Seats, func(p Player) bool { return !p.Bot && t.SeatOf(p.ID) < 0 })
}

// raiseCounts puts every seat's count of moves above all that there have been, so that no move that is under way can count.
func raiseCounts(seats, before []Seat) {
	highest := slices.MaxFunc(before, func(a, b Seat) int { return a.N - b.N }).N
	for i := range seats {
		seats[i].N = highest + 1
	}
}
