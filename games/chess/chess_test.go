package chess

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/rules"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 16) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func play(t *testing.T, moves string) *engine.Match {
	t.Helper()
	return playVersion(t, engine.Of(Game).Info().Version, moves)
}

func playVersion(t *testing.T, version int, moves string) *engine.Match {
	t.Helper()
	m := engine.Of(Game).AtVersion(version).Start(engine.Deal{Salts: []string{"", ""}})
	for ply, move := range strings.Fields(moves) {
		if err := m.Play(ply%2, json.RawMessage(strconv.Quote(move))); err != nil {
			t.Fatalf("%s: %v", move, err)
		}
	}
	return m
}

func TestViewAndBanner(t *testing.T) {
	for moves, want := range map[string][2]string{
		"": {`{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","san":[],"moves":[]}`, "White to move"},
		"e2e4 f7f5 d1h5": {
			`{"fen":"rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2","san":["e4","f5","Qh5+"],"moves":["e2e4","f7f5","d1h5"]}`,
			"Check! Black to move",
		},
	} {
		m := play(t, moves)
		if view, _ := m.View(games.Spectator); string(view) != want[0] || m.Banner() != want[1] {
			t.Errorf("after %q there is %s and %q, want %q", moves, view, m.Banner(), want)
		}
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		moves, ending string
		results       []games.Result
	}{
		{foolsMate, "checkmate", []games.Result{games.Lost, games.Won}},
		{"e2e4 f7f6 d2d4 g7g5 d1h5", "checkmate", []games.Result{games.Won, games.Lost}},
		{strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 2), "repetition", []games.Result{games.Draw, games.Draw}},
	} {
		if m := play(t, c.moves); m.Ending() != c.ending || !slices.Equal(m.Results(), c.results) {
			t.Errorf("%s gives %q and %v", c.moves, m.Ending(), m.Results())
		}
	}
}

func TestATimeoutIsADrawOnlyIfTheOtherSideCannotMate(t *testing.T) {
	// Black runs out of time.
	for name, c := range map[string]struct {
		board string
		drawn bool
	}{
		"a bare king":                              {"qr5k/p7/8/8/8/8/8/7K", true},
		"a pawn":                                   {"q6k/8/8/8/8/8/P7/7K", false},
		"a rook":                                   {"q6k/8/8/8/8/8/R7/7K", false},
		"a queen":                                  {"7k/8/8/8/8/8/Q7/7K", false},
		"a knight against queens":                  {"qq5k/8/8/8/8/8/N7/7K", true},
		"a knight against a pawn":                  {"8/8/8/8/8/7p/5K2/5N1k", false},
		"a knight against a queen and a rook":      {"qr5k/8/8/8/8/8/N7/7K", false},
		"a knight against a bishop":                {"1b5k/8/8/8/8/8/N7/7K", false},
		"a knight against a knight":                {"1n5k/8/8/8/8/8/N7/7K", false},
		"two knights":                              {"7k/8/8/8/8/8/NN6/7K", false},
		"a knight and a bishop":                    {"7k/8/8/8/8/8/NB6/7K", false},
		"a bishop against a queen and a rook":      {"qr5k/8/8/8/8/8/B7/7K", true},
		"two light bishops against a rook":         {"1r5k/8/8/8/8/8/B1B5/7K", true},
		"a dark bishop against another and a rook": {"rb5k/8/8/8/8/8/8/2B4K", true},
		"a light bishop against a dark one":        {"1b5k/8/8/8/8/8/B7/7K", false},
		"bishops of both colours":                  {"7k/8/8/8/8/8/B7/2B4K", false},
		"a bishop against a pawn":                  {"7k/p7/8/8/8/8/B7/7K", false},
		"a bishop against a knight":                {"1n5k/8/8/8/8/8/B7/7K", false},
	} {
		position := rules.FromFEN(c.board + " b - - 0 1")
		if got := !position.CanMate(rules.White); got != c.drawn {
			t.Errorf("%s: drawn is %v", name, got)
		}
	}
}

// loneKnight leaves White with one knight, and Black to move with more than queens.
const loneKnight = "g1f3 c7c5 d2d4 c5d4 c1h6 g8h6 c2c3 d4c3 d1c2 c3b2 b1d2 b2a1q c2b1 a1a2 b1a1 a2a1 " +
	"d2b1 a1b1 e1d2 b1f1 h1g1 f1g2 g1d1 g2h2 d1b1 h2f2 b1d1 f2e2 d2c3 e2d1 f3g1"

func TestEachVersionKeepsItsRuleOnTime(t *testing.T) {
	for version, want := range map[int]games.Result{1: games.Draw, 2: games.Won} {
		m := playVersion(t, version, loneKnight)
		if err := m.TimeOut(1); err != nil || m.Results()[0] != want {
			t.Errorf("under version %d White's result is %v, %v", version, m.Results()[0], err)
		}
	}
}

func TestRefusalsGiveAReason(t *testing.T) {
	for move, want := range map[string]string{
		`"e2e5"`:        "a pawn moves one square forward",
		`"Nf3"`:         "such as e2e4",
		`""`:            "such as e2e4",
		`42`:            "not how a move is written",
		`{"from":"e2"}`: "not how a move is written",
	} {
		if _, err := play(t, "").Check(0, json.RawMessage(move)); !errors.Is(err, engine.ErrIllegalMove) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", move, err, want)
		}
	}
}

func TestComputerKnowsRepetitionsFromTheView(t *testing.T) {
	// White has given the queen away, and can now bring a position for the third time.
	m := play(t, "e2e4 e7e5 d1h5 g8f6 g1f3 f6h5 b1a3 h5f6 a3b1 f6g8 b1a3 g8f6 a3b1 f6g8 b1a3 g8f6")
	if move, err := m.Think(t.Context(), 0, 2, time.Hour); string(move) != `"a3b1"` {
		t.Errorf("it plays %s, %v", move, err)
	}
}
