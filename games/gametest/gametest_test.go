package gametest

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// relay is a sound game: two seats take turns to add 1 or 2 to a count, up to
// ten. Each broken game embeds it and replaces a method.
type relay struct {
	count, mover int
	secret       int
}

func (r *relay) Turn() []int {
	if r.count >= 10 {
		return nil
	}
	return []int{r.mover}
}

func (r *relay) Moves(int) []int                 { return []int{1, 2} }
func (r *relay) Apply(_, add int, _ *games.Rand) { r.count, r.mover = r.count+add, 1-r.mover }
func (r *relay) View(games.Viewer) any           { return r.count }
func (r *relay) Results() []games.Result         { return []games.Result{games.Draw, games.Draw} }
func (r *relay) Hidden(games.Viewer) []any       { return []any{&r.secret} }
func (r *relay) begin(rng *games.Rand)           { r.secret = rng.IntN(100) }

// def describes the game whose state is S, which embeds a relay.
func def[S any, P interface {
	*S
	games.State[int, any]
	begin(*games.Rand)
}]() games.Def[int, any] {
	return games.Def[int, any]{ID: "relay", Title: "Relay", New: func(_ games.Setup, rng *games.Rand) games.State[int, any] {
		state := P(new(S))
		state.begin(rng)
		return state
	}}
}

func with(d games.Def[int, any], change func(*games.Def[int, any])) *games.Game {
	change(&d)
	return games.Define(d)
}

type (
	endless        struct{ relay }
	stuck          struct{ relay }
	panics         struct{ relay }
	thirdSeat      struct{ relay }
	seatTwice      struct{ relay }
	ignoresForfeit struct{ relay }
	oneResult      struct{ relay }
	blankResults   struct{ relay }
	unencodable    struct{ relay }
	mapOrder       struct{ relay }
	readsDate      struct{ relay }
	globalRandom   struct{ relay }
	randomResults  struct{ relay }
	viewMutates    struct{ relay }
	leaksToOneSeat struct{ relay }
	leaksOneBit    struct{ relay }
	leaksInMoves   struct{ relay }
	leaksInBanner  struct{ relay }
	hidesAValue    struct{ relay }
	refusesListed  struct{ relay }
)

func (*endless) Apply(int, int, *games.Rand)          {}
func (s *stuck) Moves(int) []int                      { return []int{1, 2}[:max(0, min(2, 7-s.count))] }
func (p *panics) View(games.Viewer) any               { return 1 / (7 - p.count) }
func (*thirdSeat) Turn() []int                        { return []int{2} }
func (*seatTwice) Turn() []int                        { return []int{0, 0} }
func (*ignoresForfeit) Forfeit(int, *games.Rand)      {}
func (*ignoresForfeit) Out(int) bool                  { return false }
func (*oneResult) Results() []games.Result            { return []games.Result{games.Won} }
func (*blankResults) Results() []games.Result         { return make([]games.Result, 2) }
func (u *unencodable) View(games.Viewer) any          { return math.Sqrt(float64(9 - u.count)) }
func (*readsDate) View(games.Viewer) any              { return time.Now().Year() }
func (g *globalRandom) Apply(_, _ int, _ *games.Rand) { g.count += 1 + rand.IntN(2) }
func (v *viewMutates) Hidden(games.Viewer) []any      { return nil }
func (v *viewMutates) View(games.Viewer) any          { v.secret++; return v.secret }
func (l *leaksToOneSeat) View(v games.Viewer) any {
	return v.Seat == 1 && l.count == 8 && l.secret > 50
}
func (l *leaksOneBit) View(games.Viewer) any     { return l.secret % 2 }
func (l *leaksInMoves) Moves(int) []int          { return []int{1, 2 + l.secret} }
func (l *leaksInBanner) Turn() []int             { return []int{0, 1}[:2*len(l.relay.Turn())] }
func (l *leaksInBanner) View(games.Viewer) any   { return unsent{l.secret} }
func (h *hidesAValue) Hidden(games.Viewer) []any { return []any{h.secret} }
func (*refusesListed) Legal(_, add int) bool     { return add == 1 }

func (*mapOrder) Moves(int) (moves []int) {
	for add := range map[int]bool{1: true, 2: true} {
		moves = append(moves, add)
	}
	return moves
}

func (*randomResults) Results() []games.Result {
	return []games.Result{games.Compare(rand.IntN(3), 1), games.Draw}
}

// unsent is always {} in JSON.
type unsent struct{ n int }

// oneMove is a game of a single move, of any type.
type oneMove[M comparable] struct {
	relay
	moves []M
}

func (o *oneMove[M]) Moves(int) []M             { return o.moves }
func (o *oneMove[M]) Apply(int, M, *games.Rand) { o.count = 10 }

func offering[M comparable](moves ...M) *games.Game {
	return games.Define(games.Def[M, any]{ID: "one", Title: "One", New: func(games.Setup, *games.Rand) games.State[M, any] {
		return &oneMove[M]{moves: moves}
	}})
}

func TestSoundGamesPass(t *testing.T) {
	Run(t, games.Define(def[relay]()))
	Run(t, offering([2]int{0, 1}, [2]int{1, 0}))
}

func TestBrokenGamesFail(t *testing.T) {
	for _, c := range []struct {
		name string
		game *games.Game
		want string
	}{
		{"never ends", games.Define(def[endless]()), "does not end"},
		{"no move", games.Define(def[stuck]()), "has no move"},
		{"panic", games.Define(def[panics]()), "panic: runtime error: integer divide by zero"},
		{"a seat that does not exist", games.Define(def[thirdSeat]()), "seat 2 is to move, but does not exist"},
		{"a seat twice", games.Define(def[seatTwice]()), "in Turn twice"},
		{"a seat that has forfeited", games.Define(def[ignoresForfeit]()), "has forfeited"},
		{"too few results", games.Define(def[oneResult]()), `the results are ["won"]`},
		{"blank results", games.Define(def[blankResults]()), `the results are ["" ""]`},
		{"a view with NaN", games.Define(def[unencodable]()), "view for a spectator cannot be encoded"},
		{"map order", games.Define(def[mapOrder]()), "is not pure"},
		{"the clock", games.Define(def[readsDate]()), "a replay differs"},
		{"global randomness", games.Define(def[globalRandom]()), "a replay differs"},
		{"random results", games.Define(def[randomResults]()), "a replay differs"},
		{"a view that changes the state", games.Define(def[viewMutates]()), "a replay differs"},
		{"a secret shown to one seat, once", games.Define(def[leaksToOneSeat]()), "seat 1 can see entry 0"},
		{"one bit of a secret", games.Define(def[leaksOneBit]()), "a spectator can see entry 0"},
		{"a secret in the moves", games.Define(def[leaksInMoves]()), "seat 0 can see entry 0"},
		{"a secret in the banner", with(def[leaksInBanner](), func(d *games.Def[int, any]) {
			d.Banner = func(view any) string { return strings.Repeat("!", view.(unsent).n) }
		}), "a spectator can see entry 0"},
		{"a secret that is no pointer", games.Define(def[hidesAValue]()), "not a pointer"},
		{"a listed move that is illegal", games.Define(def[refusesListed]()), "listed move 2 is not legal"},
		{"a move with unexported fields", offering(unsent{1}), "does not survive JSON"},
		{"moves that JSON confuses", offering(unsent{0}, unsent{1}), "both {} in JSON"},
		{"moves that are bytes", offering[byte](1, 2), "do not survive JSON as a list"},
		{"a move that JSON lacks", offering(1i), "moves cannot be encoded"},
		{"a computer that cheats", with(def[relay](), func(d *games.Def[int, any]) {
			d.Computer = func(any, int, []int, *games.Rand) int { return 3 }
		}), "the computer in seat 1 plays 3"},
		{"a computer with its own randomness", with(def[relay](), func(d *games.Def[int, any]) {
			d.Computer = func(any, int, []int, *games.Rand) int { return 1 + rand.IntN(2) }
		}), "the computer plays"},
		{"a board in a folder", with(def[relay](), func(d *games.Def[int, any]) {
			d.Board = fstest.MapFS{"web/board.js": {}}
		}), "needs board.js"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if err := check(t, c.game, matches); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want a failure with %q", err, c.want)
			}
		})
	}
}

func TestOnlyOneVariantIsBroken(t *testing.T) {
	game := with(def[relay](), func(d *games.Def[int, any]) {
		d.Options = []games.Option{{Name: "crowd", Choices: []games.Choice{{Value: false}, {Value: true}}}}
		d.Seats = func(options games.Options) []int {
			if options["crowd"] == true {
				return []int{2, 3}
			}
			return []int{2}
		}
	})
	if err := check(t, game, matches); err == nil || !strings.Contains(err.Error(), "options map[crowd:true], 3 seats") {
		t.Errorf("got %v, want a failure with three seats", err)
	}
}

func TestFailureGivesTheSeedAndTheMoves(t *testing.T) {
	err := check(t, games.Define(def[ignoresForfeit]()), matches)
	want := regexp.MustCompile(`\nseed \d+, .*\nmoves \(seat:move\):( [01]:[12])* (forfeit|timeout)\[[01]\]( [01]:[12])?\n`)
	if err == nil || !want.MatchString(err.Error()) {
		t.Errorf("got %v, want it to match %v", err, want)
	}
}

func TestAViewThatChangesByItselfIsNotCalledALeak(t *testing.T) {
	game := games.Define(def[mapOrder]())
	known := newSecrets()
	if err := known.collect(engine.Of(game).Start(engine.Deal{Salts: make([]string, 2)}), []int{games.Spectator, 0, 1}); err != nil {
		t.Fatal(err)
	}
	var err error
	for seed := uint64(0); err == nil && seed < matches; seed++ {
		err = newTrial(engine.Of(game), nil, 2, seed, known).play()
	}
	if err == nil || !strings.Contains(err.Error(), "a second look differs") {
		t.Errorf("got %v", err)
	}
}
