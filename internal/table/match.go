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

// progress is what the steps of the running or last match add up to.
type progress struct {
	play    *engine.Match // nil before the first match
	written []int         // the bytes that each seat has added to the record
	out     []string      // how each seat forfeited, if it has
	drawn   []int         // the position of each seat's computer in its random stream; nil if that is not known
	moved   []bool        // whether each seat has made a move of its own
	lapsed  []int         // the seats whose default moves were the last steps
	// unattended is true of a running match that has lost its people. Nothing moves in it until one is back.
	unattended bool
}

func newProgress(seats int) progress {
	return progress{written: make([]int, seats), out: make([]string, seats), drawn: make([]int, seats), moved: make([]bool, seats)}
}

// hasRoomFor gives each seat an equal part of the record, so that nobody can spoil a match by filling the record.
func (p *progress) hasRoomFor(s record.Step) bool {
	return p.written[s.Seat]+s.Size() <= record.MaxStepBytes/len(p.written)
}

// rules describes the game under the version of the running or last match.
func (t *Table) rules() engine.Info { return t.game.AtVersion(t.Match.Rules).Info() }

func (t *Table) toMove(seat int) bool { return slices.Contains(t.play.Turn(), seat) }

// move adds a seat's move to the match. Drawn is where the computer's streams stand after the move, if the computer drew.
func (t *Table) move(s record.Step, at int64, drawn []int) error {
	seat := &t.Seats[s.Seat]
	seat.N++
	if !t.toMove(s.Seat) {
		seat.Asides++
	}
	if !s.Auto && !seat.bot() {
		t.Lapses = 0
	}
	t.expireOffers(s.Seat)
	return t.addSteps(at, drawn, s)
}

// forfeit adds resignations or timeouts to the match.
func (t *Table) forfeit(how string, at int64, seats ...int) error {
	steps := make([]record.Step, len(seats))
	for i, seat := range seats {
		steps[i] = record.Step{Seat: seat, Forfeit: how}
	}
	t.endOffer(games.OfferUndo, offerLapsed)
	delete(t.Offers, games.OfferUndo)
	return t.addSteps(at, nil, steps...)
}

// addSteps adds what happens at one moment to the match, and brings the clock up to date.
func (t *Table) addSteps(at int64, drawn []int, steps ...record.Step) error {
	turnBefore, waitBefore, waited := t.play.Turn(), t.play.Wait(), t.waits()
	t.lapsed = nil
	if err := t.Match.Add(t.play, t.game, steps...); err != nil {
		return damaged("a step is refused: %v", err)
	}
	added := t.Match.Moves[len(t.Match.Moves)-len(steps):]
	t.followWait(waitBefore, steps[0].Elapsed || steps[0].Undo, at)
	if t.Bank > 0 && !waited {
		t.chargeBanks(added, turnBefore, at)
	}
	if waited && (!t.waits() || t.WaitFrom == at) { // every decision is a new one
		turnBefore = nil
	}
	t.beginDecisions(added, turnBefore, at)
	t.count(added, drawn)
	t.finishIfOver(at)
	return nil
}

// count takes note of who has forfeited in these steps, and of what the steps have used up: bytes of the record, and the computer's draws.
func (t *Table) count(steps []record.Step, drawn []int) {
	for _, s := range steps {
		if s.Elapsed {
			continue
		}
		t.written[s.Seat] += s.Size()
		t.out[s.Seat] = cmp.Or(t.out[s.Seat], s.Forfeit)
		t.moved[s.Seat] = t.moved[s.Seat] || s.IsOwnMove()
		if s.Undo && t.abortable() {
			t.forgetFirstMoves()
		}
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
	t.Offers, t.LastOffer, t.Lapses = nil, nil, 0
	t.Paused, t.unattended = false, false
	t.Match.Ended = at
	t.Match.Outcome = t.Match.OutcomeOf(t.play)
	t.Match.Rated = t.Match.Rated && t.worthRating()
	if t.continuous {
		t.ClockFrom = at
	}
	t.wrapUp(t.play)
}

// wrapUp leaves the seats as the match that has just ended leaves them.
func (t *Table) wrapUp(ended *engine.Match) {
	for i := range t.Seats {
		s := &t.Seats[i]
		s.Away, s.Asides = false, 0
		if t.Match.Results[i] == games.Won && t.dealtIn(i) {
			s.Wins++
		}
	}
	t.handOut(ended.Carry())
}

// worthRating is for a match that has just ended. A table counts from its start, or a player could leave at the sight of a bad hand.
func (t *Table) worthRating() bool {
	if t.Match.Reason == record.Abandoned || t.Match.Reason == record.Aborted {
		return false
	}
	return len(t.Seats) > 2 && !t.earlierRules || !slices.Contains(t.moved, false)
}

// untouched is true of a match whose only person has made no move: while it runs, and afterwards if they gave it up.
func (t *Table) untouched() bool {
	person := record.OnlyPerson(t.Match.Seats)
	return person >= 0 && !t.moved[person] && (t.Phase() == Playing || t.out[person] != "" || t.Match.Reason == record.Abandoned)
}

// Deserted reports whether any player of the running or last match has left their seat.
func (t *Table) Deserted() bool {
	return slices.ContainsFunc(t.Match.Seats, func(p Player) bool { return !p.Bot && !p.Empty && t.SeatOf(p.ID) < 0 })
}

// raiseCounts puts every seat's count of moves above all that there have been, so that no move that is under way can count.
func raiseCounts(seats, before []Seat) {
	highest := slices.MaxFunc(before, func(a, b Seat) int { return a.N - b.N }).N
	for i := range seats {
		seats[i].N = highest + 1
	}
}
