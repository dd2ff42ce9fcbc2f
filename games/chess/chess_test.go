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

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func play(t *testing.T, moves string) *engine.Match {
	t.Helper()
	m := engine.Of(Game).Start(engine.Deal{Salts: []string{"", ""}})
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

func TestTimeoutIsADrawIfTheOtherSideHasTooLittle(t *testing.T) {
	m := &match{game: rules.Game{Position: rules.FromFEN("6nk/8/8/8/8/8/P7/K7 w - - 0 1")}}
	if !m.DrawnOnTime(0) || m.DrawnOnTime(1) {
		t.Error("a knight wins on time, or a pawn does not")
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
