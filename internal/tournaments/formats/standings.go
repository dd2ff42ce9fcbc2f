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

// Total sums up one player's pairings.
type Total struct {
	Won  int `json:"won,omitempty"`
	Lost int `json:"lost,omitempty"`
	Draw int `json:"draw,omitempty"`
	// Played counts their matches, and Walkovers and Missed the pairings that they won and lost by forfeit.
	Played    int `json:"played,omitempty"`
	Walkovers int `json:"walkovers,omitempty"`
	Missed    int `json:"missed,omitempty"`
}

// Add counts a pairing that was decided by a match or by forfeit.
func (t *Total) Add(score int, forfeit bool) {
	t.addScore(score)
	switch {
	case !forfeit:
		t.Played++
	case score == Lost:
		t.Missed++
	default:
		t.Walkovers++
	}
}

func (t *Total) addScore(score int) { *[]*int{Lost: &t.Lost, Draw: &t.Draw, Won: &t.Won}[score]++ }

// HalfPoints is the player's score.
func (t *Total) HalfPoints() int { return t.Won*Won + t.Draw*Draw }

func (f Field) totals() []Total {
	totals := make([]Total, len(f.Withdrawn))
	copy(totals, f.Totals)
	f.decided(func(p Pairing, side int) {
		if t := &totals[p.Players[side]]; p.Players[1] == Nobody {
			t.addScore(p.Scores[side])
		} else {
			t.Add(p.Scores[side], p.Forfeit)
		}
	})
	return totals
}

func (f Field) tallies() []Tally {
	tallies := make([]Tally, len(f.Withdrawn))
	for player, t := range f.totals() {
		tallies[player] = Tally{HalfPoints: t.HalfPoints(), Won: t.Won, Lost: t.Lost, Draw: t.Draw}
	}
	return tallies
}

func byPoints(tallies []Tally) []Tally {
	for i, t := range tallies {
		tallies[i].merit = [2]int{t.HalfPoints, t.Tiebreak}
	}
	return tallies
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
func (f Field) tier(player int, a Total, t Tally) int {
	switch {
	case f.ScoresOnly:
		return contender
	case f.Removed[player]:
		return removed
	case a.Played > 0, t.unbeaten && a.Walkovers > 0: // a knockout can be won by walkovers alone
		return contender
	case a.Missed > 0, f.Withdrawn[player], f.Over && a.Walkovers == 0:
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
	for player, a := range f.totals() {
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
