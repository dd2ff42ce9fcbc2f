package ratings

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"
	"time"
)

const week = 7 * 24 * time.Hour

// near allows a hundredth of a point, and a millionth of volatility.
func near(t *testing.T, what string, got, want Rating) {
	t.Helper()
	if !(math.Abs(got.Rating-want.Rating) < 0.01 && math.Abs(got.RD-want.RD) < 0.01 && math.Abs(got.Volatility-want.Volatility) < 1e-6) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After([]Outcome{{Rating{1400, 30, 0.06}, 1}, {Rating{1550, 100, 0.06}, 0}, {Rating{1700, 300, 0.06}, 0}})
	near(t, "the rating", got, Rating{1464.05, 151.52, 0.059996})
}

func TestEachWholeIdleWeekWidensRDUpTo350(t *testing.T) {
	for idle, rd := range map[time.Duration]float64{-3 * week: 50, 0: 50, week - 1: 50, week: 51.07, 2*week - 1: 51.07, 52 * week: 90.27, 2000 * week: 350} {
		near(t, fmt.Sprint("the rating after ", idle), Rating{1800, 50, 0.06}.Idle(idle), Rating{1800, rd, 0.06})
	}
}

func TestAMatchThatSaysNextToNothingLeavesRDAt350(t *testing.T) {
	near(t, "a newcomer who lost to a giant", New.After([]Outcome{{Rating{4500, 30, 0.06}, 0}}), New)
}

func TestALeaderboardRanksBySureStrength(t *testing.T) {
	if floor := (Rating{1700, 120, 0.06}).Floor(); floor != 1460 {
		t.Fatalf("the floor is %v, want 1460", floor)
	}
}

// The histories come from scripts/glicko-histories.js. Each line is a match, and ratings are carried on from our own results.
func TestHistoriesAgreeWithAnotherImplementation(t *testing.T) {
	histories, err := os.ReadFile("testdata/histories.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	known := map[int]Rating{}
	for i, line := range bytes.Split(bytes.TrimSpace(histories), []byte("\n")) {
		var seats []struct {
			ID, Place, Weeks int
			After            [3]float64
		}
		if err := json.Unmarshal(line, &seats); err != nil {
			t.Fatal(err)
		}
		before, places := make([]Rating, len(seats)), make([]int, len(seats))
		for seat, s := range seats {
			if _, played := known[s.ID]; !played {
				known[s.ID] = New
			}
			before[seat], places[seat] = known[s.ID].Idle(time.Duration(s.Weeks)*week), s.Place
		}
		for seat, s := range seats {
			known[s.ID] = before[seat].After(Outcomes(seat, before, places))
			near(t, fmt.Sprintf("seat %d after line %d", seat, i+1), known[s.ID], Rating{s.After[0], s.After[1], s.After[2]})
		}
	}
}
