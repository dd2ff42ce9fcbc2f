package formats

import "slices"

// Tally is where a player stands. A bye counts as won.
type Tally struct {
	HalfPoints      int
	Won, Lost, Draw int
	// Tiebreak is in quarter points.
	Tiebreak int
	// Rank is from 1, and equals share one.
	Rank int
	// Unplaced is true of a player whose rank is no place on the podium.
	Unplaced bool

	// merit is what the format ranks by, and then by what, the higher the better.
	merit [2]int
	// In a knockout that has begun, a player is either out or unbeaten.
	out, unbeaten bool
	// struck is true if the player's results do not count.
	struck bool
}

// decided visits each side of every pairing that has its scores.
func (f Field) decided(visit func(p Pairing, side int)) {
	for _, p := range slices.Concat(f.Rounds...) {
		for side, player := range p.Players {
			if p.Scores != nil && player != Nobody {
				visit(p, side)
			}
		}
	}
}

func (f Field) tallies() []Tally {
	tallies := make([]Tally, len(f.Withdrawn))
	f.decided(func(p Pairing, side int) {
		t := &tallies[p.Players[side]]
		t.HalfPoints += p.Scores[side]
		*[]*int{Lost: &t.Lost, Draw: &t.Draw, Won: &t.Won}[p.Scores[side]]++
	})
	return tallies
}

func byPoints(tallies []Tally) []Tally {
	for i, t := range tallies {
		tallies[i].merit = [2]int{t.HalfPoints, t.Tiebreak}
	}
	return tallies
}

// attendance counts a player's matches, and the pairings that they won and lost by forfeit.
type attendance struct{ played, walkovers, missed int }

func (f Field) attendance() []attendance {
	all := make([]attendance, len(f.Withdrawn))
	f.decided(func(p Pairing, side int) {
		switch a := &all[p.Players[side]]; {
		case p.played():
			a.played++
		case p.Scores[side] == Lost:
			a.missed++
		case p.Forfeit:
			a.walkovers++
		}
	})
	return all
}

// A player ranks after all of a higher tier, whatever their merit.
const (
	removed = iota
	absent
	// unopposed is one who came, and never had an opponent to play.
	unopposed
	contender
)

// tier gives a player who has yet to play the benefit of the doubt, until they miss a match or the tournament ends.
func (f Field) tier(player int, a attendance, t Tally) int {
	switch {
	case f.ScoresOnly:
		return contender
	case f.Removed[player]:
		return removed
	case a.played > 0, t.unbeaten && a.walkovers > 0: // a knockout can be won by walkovers alone
		return contender
	case a.missed > 0, f.Withdrawn[player], f.Over && a.walkovers == 0:
		return absent
	case f.Over:
		return unopposed
	}
	return contender
}

// Standings gives each player's tally, and the players in order of rank and then of seed.
func (format Format) Standings(f Field) (tallies []Tally, order []int) {
	tallies = format.tally(f)
	keys := make([][3]int, len(tallies))
	for player, a := range f.attendance() {
		t := &tallies[player]
		tier := f.tier(player, a, *t)
		t.Unplaced = tier <= absent || t.struck
		keys[player] = [3]int{tier, t.merit[0], t.merit[1]}
		order = append(order, player)
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(keys[b][:], keys[a][:]) })
	for i, player := range order {
		t := &tallies[player]
		switch {
		case i == 0 && t.out && f.Over && !f.ScoresOnly: // a knockout that nobody won has no first place
			t.Rank = 2
		case i == 0:
			t.Rank = 1
		case keys[player] == keys[order[i-1]]:
			t.Rank = tallies[order[i-1]].Rank
		default:
			t.Rank = max(i, tallies[order[i-1]].Rank) + 1
		}
	}
	return tallies, order
}
