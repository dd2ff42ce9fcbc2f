// Package formats has the ways to run a tournament. Each is a pure function from the results so far to the next round.
//
// A player is a number from 0, in the order of the seeds.
package formats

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
	// Forfeit is true if a no-show or a withdrawal decided the pairing, with no match.
	Forfeit bool `json:"-"`
}

// played is true of a pairing that was decided at the board.
func (p Pairing) played() bool { return p.Scores != nil && p.Players[1] != Nobody && !p.Forfeit }

func bye(player int) Pairing {
	return Pairing{Players: [2]int{player, Nobody}, Scores: &[2]int{Won, Lost}}
}

// Field is a tournament so far.
type Field struct {
	// Withdrawn has an entry for each player.
	Withdrawn []bool
	// Removed has those of the withdrawn whom the host removed.
	Removed map[int]bool
	Rounds  [][]Pairing
	// Totals stands for the rounds of an arena, whose pairings are too many to go through. It has an entry for each player.
	Totals []Total
	// Asked is how many rounds the host wants, or 0.
	Asked int
	// Over is true once no round is to come.
	Over bool
	// ScoresOnly ranks by the scores as they stand, whoever played or left. Earlier releases did, and their ranks stay.
	ScoresOnly bool
}

// Format is one way to run a tournament.
type Format struct {
	MaxPlayers int
	// Decisive has a draw played again.
	Decisive bool
	// LateEntry lets players in, and back in, for as long as more is to be paired.
	LateEntry bool
	// Rounds gives the most that there will be.
	Rounds func(Field) int
	// Next gives the round after one that is all decided, or nil at the end. An arena has [PairArena] in its place.
	Next func(Field) []Pairing
	// tally gives each player's results and merit.
	tally func(Field) []Tally
}

// Arena is the name of the format that pairs players as they come free, in one round.
const Arena = "arena"

// ByName has the formats, by their names in the protocol.
var ByName = map[string]Format{
	Arena:         {MaxPlayers: 1024, LateEntry: true, Rounds: func(Field) int { return 1 }, tally: func(f Field) []Tally { return byPoints(f.tallies()) }},
	"knockout":    {MaxPlayers: 1024, Decisive: true, Rounds: knockoutRounds, Next: nextKnockout, tally: tallyKnockout},
	"swiss":       {MaxPlayers: 1024, LateEntry: true, Rounds: swissRounds, Next: nextSwiss, tally: tallySwiss},
	"round_robin": {MaxPlayers: 20, Rounds: roundRobinRounds, Next: nextRoundRobin, tally: tallyRoundRobin},
}
