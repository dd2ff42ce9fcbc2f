package tournaments

import (
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// field is the tournament as its format sees it.
func (t *tournament) field() formats.Field {
	f := formats.Field{
		Withdrawn: make([]bool, len(t.Entrants)), Removed: map[int]bool{}, Rounds: make([][]formats.Pairing, len(t.Rounds)),
		Asked: t.Asked, Over: t.Phase == finished, ScoresOnly: t.Phase == finished && !t.FairRanks,
	}
	barred := map[string]bool{}
	for _, player := range t.Barred {
		barred[player] = true
	}
	for i, e := range t.Entrants {
		f.Withdrawn[i] = e.Withdrawn
		f.Removed[i] = (barred[e.ID] || e.WasBarred) && !f.ScoresOnly
	}
	if t.isArena() {
		for _, e := range t.Entrants {
			f.Totals = append(f.Totals, e.Run.Total)
		}
		return f
	}
	for i, round := range t.Rounds {
		for _, p := range round {
			f.Rounds[i] = append(f.Rounds[i], p.ofTwo())
		}
	}
	return f
}

// ofTwo is a pairing as a format that has rounds sees it.
func (p pairing) ofTwo() formats.Pairing {
	two := formats.Pairing{Players: [2]int(p.Players), Slot: p.Slot, Forfeit: p.forfeited()}
	if p.Scores != nil {
		two.Scores = (*[2]int)(p.Scores)
	}
	return two
}

// forfeited is true of a pairing that a no-show or a withdrawal decided. A draw with no match is that of a game that broke.
func (p pairing) forfeited() bool {
	return p.Scores != nil && p.Players[1] != formats.Nobody && len(p.Matches) == 0 && p.Scores[0] != formats.Draw
}

// standings are in order of rank. Every name that a follower is shown comes from them.
func (t *tournament) standings(field formats.Field) []protocol.Standing {
	tallies, order := t.format().Standings(field)
	playing := t.playing()
	standings := make([]protocol.Standing, len(order))
	for i, player := range order {
		who, tally := t.Entrants[player], tallies[player]
		if field.Removed[player] {
			who.Name = ""
		}
		standings[i] = protocol.Standing{
			ID: who.ID, Name: who.Name, Seed: player + 1, Rank: tally.Rank,
			Points: float64(tally.HalfPoints) / 2, Tiebreak: float64(tally.Tiebreak) / 4,
			Won: tally.Won, Lost: tally.Lost, Draw: tally.Draw,
			Withdrawn: who.Withdrawn, Removed: field.Removed[player], Unplaced: tally.Unplaced,
			Paused: who.Paused && t.Phase != finished, Playing: playing[player] && t.isArena(),
		}
	}
	return standings
}
