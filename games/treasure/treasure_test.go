package treasure

import (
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

// dug is a match after some digs, with the treasure on square 6 and the bomb on square 1.
func dug(t *testing.T, seats int, digs ...int) *engine.Match {
	t.Helper()
	deal := engine.Deal{Salts: []string{"x1", "y2"}}
	if seats == 1 {
		deal.Salts = []string{"x1:y2"} // the same stream
	}
	for i := range deal.Seed {
		deal.Seed[i] = byte(i)
	}
	m := engine.Of(Game).Start(deal)
	for i, square := range digs {
		if err := m.Play(i%seats, []byte(strconv.Itoa(square))); err != nil {
			t.Fatalf("dig %d of %v: %v", i, digs, err)
		}
	}
	return m
}

func wantView(t *testing.T, m *engine.Match, guesses int, board string) {
	t.Helper()
	want := `{"guesses":` + strconv.Itoa(guesses) + `,"board":["` + strings.ReplaceAll(board, " ", `","`) + `"]}`
	if got, err := m.View(0); err != nil || string(got) != want {
		t.Errorf("the view is %s, %v; want %s", got, err, want)
	}
}

func TestHowAHuntEnds(t *testing.T) {
	const won, lost, draw = games.Won, games.Lost, games.Draw
	for name, c := range map[string]struct {
		digs    []int
		guesses int
		board   string
		want    []games.Result
	}{
		"the treasure at once":              {[]int{6}, 5, "? bomb ? ? ? ? treasure ? ?", []games.Result{won}},
		"the bomb":                          {[]int{0, 1}, 4, "tree bomb ? ? ? ? treasure ? ?", []games.Result{lost}},
		"the last guess finds the treasure": {[]int{0, 2, 3, 4, 6}, 1, "tree bomb tree tree tree ? treasure ? ?", []games.Result{won}},
		"no guesses left":                   {[]int{0, 2, 3, 4, 8}, 0, "tree bomb tree tree tree ? treasure ? tree", []games.Result{lost}},
		"seat 0 finds the bomb":             {[]int{1}, 5, "? bomb ? ? ? ? treasure ? ?", []games.Result{lost, won}},
		"seat 1 finds the bomb":             {[]int{8, 1}, 4, "? bomb ? ? ? ? treasure ? tree", []games.Result{won, lost}},
		"seat 1 finds the treasure":         {[]int{8, 6}, 4, "? bomb ? ? ? ? treasure ? tree", []games.Result{lost, won}},
		"two seats share five guesses":      {[]int{0, 2, 3, 4, 8}, 0, "tree bomb tree tree tree ? treasure ? tree", []games.Result{draw, draw}},
	} {
		t.Run(name, func(t *testing.T) {
			m := dug(t, len(c.want), c.digs...)
			wantView(t, m, c.guesses, c.board)
			if got := m.Results(); !slices.Equal(got, c.want) {
				t.Errorf("the results are %v, want %v", got, c.want)
			}
		})
	}
}

func TestASquareIsDugOnce(t *testing.T) {
	if got, err := dug(t, 1, 0, 4).Moves(0); err != nil || string(got) != "[1,2,3,5,6,7,8]" {
		t.Errorf("the moves are %s, %v", got, err)
	}
}

func TestResigningShowsWhatWasHidden(t *testing.T) {
	m := dug(t, 1, 4)
	wantView(t, m, 4, "? ? ? ? tree ? ? ? ?")
	if err := m.Forfeit(0); err != nil {
		t.Fatal(err)
	}
	wantView(t, m, 4, "? bomb ? ? tree ? treasure ? ?")
}
