package table

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games"
)

// maxAsides is how many moves a seat may make between two of its turns.
const maxAsides = 20

// rules describes the game under the version of the running or last match.
func (t *Table) rules() games.Info { return t.game.AtVersion(t.Match.Rules).Info() }

func (t *Table) toMove(seat int) bool { return slices.Contains(t.play.Turn(), seat) }

// move adds a seat's move to the match. Drawn is where the computer's streams stand after it, if it drew.
func (t *Table) move(s step, at int64, drawn []int) error {
	seat := &t.Seats[s.Seat]
	if seat.N++; !t.toMove(s.Seat) {
		seat.Asides++
	}
	if !s.Auto && !seat.bot() {
		t.Lapses = 0
	}
	t.lapseOffers(s.Seat)
	return t.step(at, drawn, s)
}

// forfeit adds resignations or timeouts to the match.
func (t *Table) forfeit(how string, at int64, seats ...int) error {
	steps := make([]step, len(seats))
	for i, seat := range seats {
		steps[i] = step{Seat: seat, Forfeit: how}
	}
	delete(t.Offers, games.OfferUndo)
	return t.step(at, nil, steps...)
}

// step adds what happens at one moment to the match, and winds the clocks.
func (t *Table) step(at int64, drawn []int, steps ...step) error {
	before, earlier := t.play.Turn(), len(t.Match.Moves)
	t.Match.Moves = append(t.Match.Moves, steps...) // first, so that the report of a panic has them
	_, format, err := take(t.play, t.rules(), steps, apply)
	if err != nil {
		return damaged("a step is refused: %v", err)
	}
	t.wind(t.Match.Moves[earlier:], before, at)
	t.Match.Format = max(t.Match.Format, format)
	t.count(t.Match.Moves[earlier:], drawn)
	t.finishIfOver(at)
	return nil
}

// count takes note of who has forfeited in these steps, and of what they have used up: bytes of the record, and the computer's draws.
func (t *Table) count(steps []step, drawn []int) {
	for _, s := range steps {
		t.written[s.Seat] += s.size()
		t.out[s.Seat] = cmp.Or(t.out[s.Seat], s.Forfeit)
	}
	if slices.ContainsFunc(steps, func(s step) bool { return t.Match.byComputer(s, t.game) }) {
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
	t.Match.Ended, t.Match.Outcome, t.Offers, t.Lapses = at, t.Match.outcome(t.play, t.game), nil, 0
	t.Match.Rated = t.Match.Rated && t.Match.Reason != abandoned && t.Match.everySeatMoved()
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
