// Package formats has the ways to run a tournament. Each is a pure function from the results so far to the next round.
//
// A player is a number from 0, in the order of the seeds.
package formats

import "slices"

// Nobody is the opponent in a bye.
const Nobody = -1

// The scores of a pairing, in half points.
const (
	Lost = iota
	Draw
	Won
)

// Pairing is two players, in the order of their seats, or one with a bye.
type Pairing struct {
	Players [2]int `json:"players"`
	// Slot is its place in a knockout's round, from the top of the bracket.
	Slot int `json:"slot,omitempty"`
	// Scores is nil until it is decided. Both players may have lost.
	Scores *[2]int `json:"scores,omitempty"`
}

func bye(player int) Pairing {
	return Pairing{Players: [2]int{player, Nobody}, Scores: &[2]int{Won, Lost}}
}

// Field is a tournament so far.
type Field struct {
	// Withdrawn has an entry for each player.
	Withdrawn []bool
	Rounds    [][]Pairing
	// Asked is how many rounds the host wants, or 0.
	Asked int
}

// Format is one way to run a tournament.
type Format struct {
	MaxPlayers int
	// Decisive has a draw played again.
	Decisive bool
	// Rounds gives the most that there will be.
	Rounds func(Field) int
	// Next gives the round after one that is all decided, or nil at the end.
	Next func(Field) []Pairing
	// merit gives what each player is ranked by, and then by what, the higher the better.
	merit func(f Field, tallies []Tally) [][2]int
}

// ByName has the formats, by their names in the protocol.
var ByName = map[string]Format{
	"knockout":    {1024, true, knockoutRounds, nextKnockout, roundReached},
	"swiss":       {1024, false, swissRounds, nextSwiss, opponentsPoints},
	"round_robin": {20, false, roundRobinRounds, nextRoundRobin, beatenPoints},
}

// Tally is where a player stands. A bye counts as won.
type Tally struct {
	HalfPoints      int
	Won, Lost, Draw int
	// Rank is from 1, and equals share one.
	Rank int
}

// decided visits each side of every pairing that has its scores.
func (f Field) decided(visit func(player, opponent, score int)) {
	for _, p := range slices.Concat(f.Rounds...) {
		for side, player := range p.Players {
			if p.Scores != nil && player != Nobody {
				visit(player, p.Players[1-side], p.Scores[side])
			}
		}
	}
}

func (f Field) tallies() []Tally {
	tallies := make([]Tally, len(f.Withdrawn))
	f.decided(func(player, _, score int) {
		t := &tallies[player]
		t.HalfPoints += score
		*[]*int{Lost: &t.Lost, Draw: &t.Draw, Won: &t.Won}[score]++
	})
	return tallies
}

// Standings gives each player's tally, and the players in order of rank and then of seed.
func (format Format) Standings(f Field) (tallies []Tally, order []int) {
	tallies = f.tallies()
	merit := format.merit(f, tallies)
	for player := range tallies {
		order = append(order, player)
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(merit[b][:], merit[a][:]) })
	for i, player := range order {
		if tallies[player].Rank = i + 1; i > 0 && merit[player] == merit[order[i-1]] {
			tallies[player].Rank = tallies[order[i-1]].Rank
		}
	}
	return tallies, order
}

// byPointsAnd ranks by points, and then by the sum of the opponents' points, each weighed by the score against them.
func byPointsAnd(f Field, tallies []Tally, weight func(score int) int) [][2]int {
	merit := make([][2]int, len(tallies))
	f.decided(func(player, opponent, score int) {
		if merit[player][0] = tallies[player].HalfPoints; opponent != Nobody {
			merit[player][1] += weight(score) * tallies[opponent].HalfPoints
		}
	})
	return merit
}

// seating knows who is owed seat 0.
type seating struct {
	// lead is how much more often each player has had seat 0 than seat 1, and last is 1 or -1 for the latest.
	lead, last []int
}

func (f Field) seating() seating {
	s := seating{make([]int, len(f.Withdrawn)), make([]int, len(f.Withdrawn))}
	for _, p := range slices.Concat(f.Rounds...) {
		for side, player := range p.Players {
			if p.Players[1] != Nobody {
				s.last[player] = 1 - 2*side
				s.lead[player] += s.last[player]
			}
		}
	}
	return s
}

// seat pairs two players. Where neither is owed seat 0, the higher seed has it on every other board.
func (s seating) seat(a, b, board int) Pairing {
	a, b = min(a, b), max(a, b)
	if owed := 3*(s.lead[a]-s.lead[b]) + s.last[a] - s.last[b]; owed > 0 || owed == 0 && board%2 == 1 {
		a, b = b, a
	}
	return Pairing{Players: [2]int{a, b}}
}
