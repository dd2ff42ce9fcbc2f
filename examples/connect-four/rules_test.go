package main

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/games/gametest"
)

func TestRandomMatches(t *testing.T) { gametest.Run(t, connectFour) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, connectFour, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, connectFour, "testdata/rules.txt") }

func TestHowAMatchEnds(t *testing.T) {
	for name, c := range map[string]struct{ columns, want string }{
		"down":                  {"01010121", "[lost won]"},
		"across, filling a gap": {"0011332", "[won lost]"},
		"slanting up":           {"01122323353", "[won lost]"},
		"slanting down":         {"65544343313", "[won lost]"},
		"a full board":          {"010101101010232323323232454545545454666666", "[draw draw]"},
	} {
		t.Run(name, func(t *testing.T) {
			m := &match{}
			for i, column := range c.columns {
				if m.Turn() == nil {
					t.Fatalf("the match is over after %d discs", i)
				}
				m.Apply(i%2, int(column-'0'), nil)
			}
			if got := fmt.Sprint(m.Results()); m.Turn() != nil || got != c.want {
				t.Errorf("the turn is %v and the results %s, want %s", m.Turn(), got, c.want)
			}
		})
	}
}
