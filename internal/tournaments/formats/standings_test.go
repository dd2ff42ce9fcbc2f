package formats

import (
	"fmt"
	"testing"
)

func played(a, b, score int) Pairing {
	return Pairing{Players: [2]int{a, b}, Scores: &[2]int{score, Won - score}}
}

func walkover(winner, loser int) Pairing {
	return Pairing{Players: [2]int{winner, loser}, Scores: &[2]int{Won, Lost}, Forfeit: true}
}

// ranked gives each player's letter, points and rank, the first first. A star marks one who has no place on the podium.
func ranked(format string, f Field) (lines []string) {
	tallies, order := ByName[format].Standings(f)
	for _, player := range order {
		t := tallies[player]
		lines = append(lines, fmt.Sprintf("%c:%g:%d%s", 'A'+player, float64(t.HalfPoints)/2, t.Rank, map[bool]string{true: "*"}[t.Unplaced]))
	}
	return lines
}

func TestRanksAreForWhatWasPlayed(t *testing.T) {
	const a, b, c, d = 0, 1, 2, 3
	stays, dLeaves := make([]bool, 4), []bool{d: true}
	for name, test := range map[string]struct {
		format string
		field  Field
		want   string
	}{
		"an early leaver is struck out": {"round_robin", Field{Withdrawn: dLeaves, Rounds: [][]Pairing{
			{played(b, d, Won), played(a, c, Draw)}, {played(a, b, Won)}, {played(b, c, Won)},
		}}, "[A:1.5:1 B:1:2 C:0.5:3 D:0:4*]"},
		"a late leaver loses to whoever they have not met": {"round_robin", Field{Withdrawn: dLeaves, Rounds: [][]Pairing{
			{played(b, d, Won), played(a, c, Won)}, {played(a, b, Won), played(a, d, Won)}, {played(b, c, Won)},
		}}, "[A:3:1 B:2:2 C:1:3 D:0:4]"},
		"the removed are last": {"swiss", Field{Withdrawn: dLeaves, Removed: map[int]bool{d: true}, Rounds: [][]Pairing{
			{played(d, a, Won), played(b, c, Won)},
		}}, "[B:1:1 A:0:2 C:0:2 D:1:4*]"},
		"who never played is after all who did": {"swiss", Field{Withdrawn: stays, Rounds: [][]Pairing{
			{played(a, b, Won), walkover(c, d)},
		}}, "[A:1:1 B:0:2 C:1:3 D:0:4*]"},
	} {
		test.field.Over = true
		if got := fmt.Sprint(ranked(test.format, test.field)); got != test.want {
			t.Errorf("%s: the standings are %s, want %s", name, got, test.want)
		}
	}
}
