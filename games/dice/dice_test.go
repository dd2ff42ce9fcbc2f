package dice

import (
	"encoding/json"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRandomMatches(t *testing.T) { gametest.Run(t, Game) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

func TestSeatsAlternateForFiveRollsEach(t *testing.T) {
	deal := engine.Deal{Salts: []string{"x1", "y2"}}
	for i := range deal.Seed {
		deal.Seed[i] = byte(i)
	}
	m := engine.Of(Game).Start(deal)
	wantView(t, m, `{"rolls":[[],[]],"scores":[0,0]}`)
	for i := range 10 {
		if !slices.Equal(m.Turn(), []int{i % 2}) {
			t.Fatalf("after %d rolls the turn is %v", i, m.Turn())
		}
		if err := m.Play(i%2, json.RawMessage(`"roll"`)); err != nil {
			t.Fatal(err)
		}
	}
	wantView(t, m, `{"rolls":[[4,2,1,2,4],[6,3,4,6,4]],"scores":[13,23]}`)
	if !m.Over() {
		t.Error("the match goes on")
	}
}

func wantView(t *testing.T, m *engine.Match, want string) {
	t.Helper()
	if got, err := m.View(games.Spectator); err != nil || string(got) != want {
		t.Errorf("the view is %s, %v; want %s", got, err, want)
	}
}

func TestHigherScoreWins(t *testing.T) {
	for scores, want := range map[[2]int][]games.Result{
		{18, 17}: {games.Won, games.Lost},
		{5, 30}:  {games.Lost, games.Won},
		{20, 20}: {games.Draw, games.Draw},
	} {
		if got := (&match{scores: scores}).Results(); !slices.Equal(got, want) {
			t.Errorf("%v gives %v, want %v", scores, got, want)
		}
	}
}
