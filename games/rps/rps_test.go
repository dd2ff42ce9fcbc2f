package rps

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// played is a match after some picks, made by seat 0 and seat 1 in turn.
func played(t *testing.T, variant string, bestOf int, picks string) *engine.Match {
	t.Helper()
	m := engine.Of(Game).Start(engine.Deal{Options: games.Options{"variant": variant, "best_of": bestOf}, Salts: make([]string, 2)})
	for i, p := range strings.Fields(picks) {
		if err := m.Play(i%2, json.RawMessage(strconv.Quote(p))); err != nil {
			t.Fatalf("pick %d of %q: %v", i, picks, err)
		}
	}
	return m
}

func wantInView(t *testing.T, m *engine.Match, seat int, want string) {
	t.Helper()
	if got, err := m.View(seat); err != nil || !strings.Contains(string(got), want) {
		t.Errorf("seat %d sees %s, %v; want %s in it", seat, got, err, want)
	}
}

func TestAllTwentyFivePairs(t *testing.T) {
	picks := []string{"rock", "paper", "scissors", "lizard", "spock"}
	sayings := [5][5]string{
		{"", "Paper covers Rock", "Rock crushes Scissors", "Rock crushes Lizard", "Spock vaporizes Rock"},
		{"Paper covers Rock", "", "Scissors cuts Paper", "Lizard eats Paper", "Paper disproves Spock"},
		{"Rock crushes Scissors", "Scissors cuts Paper", "", "Scissors decapitates Lizard", "Spock smashes Scissors"},
		{"Rock crushes Lizard", "Lizard eats Paper", "Scissors decapitates Lizard", "", "Lizard poisons Spock"},
		{"Spock vaporizes Rock", "Paper disproves Spock", "Spock smashes Scissors", "Lizard poisons Spock", ""},
	}
	for i, a := range picks {
		for j, b := range picks {
			why, winner, results := sayings[i][j], "1", []games.Result{games.Lost, games.Won}
			if why == "" {
				winner, results = "null", []games.Result{games.Draw, games.Draw}
			} else if strings.HasPrefix(strings.ToLower(why), a) {
				winner, results = "0", []games.Result{games.Won, games.Lost}
			}
			m := played(t, "spock", 1, a+" "+b)
			wantInView(t, m, 0, fmt.Sprintf(`"rounds":[{"picks":[%q,%q],"winner":%s,"why":%q}]`, a, b, winner, why))
			if !slices.Equal(m.Results(), results) {
				t.Errorf("%s against %s gives %v, want %v", a, b, m.Results(), results)
			}
		}
	}
}

func TestVariantDecidesTheMoves(t *testing.T) {
	for variant, want := range map[string]string{
		"classic": `["rock","paper","scissors"]`,
		"spock":   `["rock","paper","scissors","lizard","spock"]`,
	} {
		if got, err := played(t, variant, 1, "").Moves(1); err != nil || string(got) != want {
			t.Errorf("%s has the moves %s, %v", variant, got, err)
		}
	}
}

func TestSeriesEndsAtAMajorityAndReplaysTies(t *testing.T) {
	const first, second, tie = "paper rock ", "rock paper ", "rock rock "
	for _, c := range []struct {
		bestOf int
		picks  string
		want   []games.Result
	}{
		{3, tie + tie + tie + first, nil},
		{3, first + second, nil},
		{3, first + first, []games.Result{games.Won, games.Lost}},
		{3, first + tie + second + second, []games.Result{games.Lost, games.Won}},
		{5, first + first + second + second, nil},
		{5, second + second + second, []games.Result{games.Lost, games.Won}},
	} {
		if got := played(t, "classic", c.bestOf, c.picks).Results(); !slices.Equal(got, c.want) {
			t.Errorf("best of %d, %s: got %v, want %v", c.bestOf, c.picks, got, c.want)
		}
	}
}

func TestPickIsSecretAndFinal(t *testing.T) {
	m := played(t, "classic", 1, "rock")
	wantInView(t, m, 0, `{"picked":[true,false],"pick":"rock","scores":[0,0],"rounds":[]}`)
	wantInView(t, m, 1, `{"picked":[true,false],"pick":null,"scores":[0,0],"rounds":[]}`)
	wantInView(t, m, games.Spectator, `{"picked":[true,false],"pick":null,"scores":[0,0],"rounds":[]}`)
	if m.Play(0, json.RawMessage(`"paper"`)) == nil {
		t.Error("a pick was changed")
	}
}

func TestNextRoundStartsEmpty(t *testing.T) {
	wantInView(t, played(t, "classic", 3, "rock paper"), 0, `{"picked":[false,false],"pick":null,"scores":[0,1],`)
}
