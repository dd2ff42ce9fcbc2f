package games_test

import (
	"encoding/json"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// tally is the game of these tests. Every seat bids once, in any order, and draws a number.
// A bid of 1 wins and any other draws.
type tally struct {
	Bids  map[int]int `json:"bids"`
	Draws []int       `json:"draws"`
	seats int
}

type tallyView struct {
	tally
	Viewer games.Viewer `json:"viewer"`
}

func newTally(setup games.Setup) *tally { return &tally{Bids: map[int]int{}, seats: setup.Seats} }

func (s *tally) Turn() (seats []int) {
	for seat := range s.seats {
		if _, done := s.Bids[seat]; !done {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *tally) Moves(int) []int { return []int{0, 1, 2} }

func (s *tally) Apply(seat, bid int, rng *games.Rand) {
	s.Bids[seat] = bid
	s.Draws = append(s.Draws, rng.IntN(6)+1)
}

func (s *tally) View(viewer games.Viewer) tallyView { return tallyView{*s, viewer} }

func (s *tally) Results() []games.Result {
	results := slices.Repeat([]games.Result{games.Draw}, s.seats)
	for seat, bid := range s.Bids {
		if bid == 1 {
			results[seat] = games.Won
		}
	}
	return results
}

// openTally has every optional method. It takes any bid from 0 up, and a bid of 2 is out.
type openTally struct{ *tally }

func (s openTally) Forfeit(seat int, _ *games.Rand)  { s.Bids[seat] = 1 }
func (s openTally) Out(seat int) bool                { return s.Bids[seat] == 2 }
func (s openTally) Legal(_, bid int) bool            { return bid >= 0 }
func (s openTally) Hidden(viewer games.Viewer) []any { return []any{&viewer} }

func tallyDef() games.Def[int, tallyView] {
	return games.Def[int, tallyView]{
		ID: "tally", Title: "Tally",
		New: func(setup games.Setup, _ *games.Rand) games.State[int, tallyView] { return newTally(setup) },
	}
}

func openTallyDef() games.Def[int, tallyView] {
	def := tallyDef()
	def.New = func(setup games.Setup, _ *games.Rand) games.State[int, tallyView] { return openTally{newTally(setup)} }
	return def
}

// knownDeal has the seed 00 01 … 1f. What the tests expect of it was worked out with Python's hmac.
func knownDeal(bots ...int) engine.Deal {
	deal := engine.Deal{Salts: []string{"x1", "y2"}, Bots: bots}
	for i := range deal.Seed {
		deal.Seed[i] = byte(i)
	}
	return deal
}

func play(t *testing.T, m *engine.Match, seat int, move string) {
	t.Helper()
	if err := m.Play(seat, json.RawMessage(move)); err != nil {
		t.Fatalf("seat %d plays %s: %v", seat, move, err)
	}
}

func viewOf[V any](t *testing.T, m *engine.Match, seat int) (view V) {
	t.Helper()
	data, err := m.View(seat)
	if err == nil {
		err = json.Unmarshal(data, &view)
	}
	if err != nil {
		t.Fatal(err)
	}
	return view
}
