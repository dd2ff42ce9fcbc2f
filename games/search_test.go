package games_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// A spot is a position of a made-up game that is written out as a tree. Its moves are slices, which Go cannot compare.
type spot struct {
	seat int
	// name is all that its seat sees, so spots with one name cannot be told apart.
	name  string
	moves []*spot
	// chance and wait lead on with no move: to one of the spots at random, or after a time.
	chance []*spot
	wait   *spot
	// ranks ends the match, and the seats with rank 1 win it.
	ranks []int
}

func seatAt(seat int, name string, moves ...*spot) *spot {
	return &spot{seat: seat, name: name, moves: moves}
}
func chanceOf(spots ...*spot) *spot { return &spot{chance: spots} }
func ranked(ranks ...int) *spot     { return &spot{ranks: ranks} }

var win, loss = ranked(1, 2), ranked(2, 1)

// odds is a win for seat 0 so many times in ten.
func odds(tenths int) *spot {
	return chanceOf(append(slices.Repeat([]*spot{win}, tenths), slices.Repeat([]*spot{loss}, 10-tenths)...)...)
}

// walk is the state of such a game.
type walk struct{ at *spot }

func (w *walk) goTo(to *spot, rng *games.Rand) {
	for w.at = to; w.at.chance != nil; {
		w.at = w.at.chance[rng.IntN(len(w.at.chance))]
	}
}

func (w *walk) Turn() []int {
	if w.at.moves == nil {
		return nil
	}
	return []int{w.at.seat}
}

func (w *walk) Moves(int) (moves [][]int) {
	for i := range w.at.moves {
		moves = append(moves, []int{i})
	}
	return moves
}

func (w *walk) Apply(_ int, move []int, rng *games.Rand) { w.goTo(w.at.moves[move[0]], rng) }
func (w *walk) View(games.Viewer) string                 { return w.at.name }
func (w *walk) Elapse(rng *games.Rand)                   { w.goTo(w.at.wait, rng) }

func (w *walk) Wait() games.Wait {
	if w.at.wait == nil {
		return games.Wait{}
	}
	return games.Wait{Length: time.Second}
}

func (w *walk) Results() (results []games.Result) {
	for _, rank := range w.at.ranks {
		results = append(results, map[bool]games.Result{true: games.Won, false: games.Lost}[rank == 1])
	}
	return results
}

// scoredWalk keeps score too.
type scoredWalk struct{ *walk }

func (w scoredWalk) Scores() (scores []games.Score) {
	for _, rank := range w.at.ranks {
		scores = append(scores, games.Score{Rank: rank})
	}
	return scores
}

type imagineWalk = func(string, int, *games.Rand) games.State[[]int, string]

// from imagines a game from its start, where a chance stands for a secret.
func from(start *spot) imagineWalk {
	return func(_ string, _ int, rng *games.Rand) games.State[[]int, string] {
		w := &walk{}
		w.goTo(start, rng)
		return scoredWalk{w}
	}
}

func firstTurn(start *spot, level int) games.Turn[[]int, string] {
	state := from(start)("", 0, &games.Rand{})
	return games.Turn[[]int, string]{View: state.View(games.Viewer{}), Moves: state.Moves(0), Level: level, Budget: time.Hour}
}

// counting calls each before it imagines a state.
func counting(imagine imagineWalk, each func()) imagineWalk {
	return func(view string, seat int, rng *games.Rand) games.State[[]int, string] {
		each()
		return imagine(view, seat, rng)
	}
}

func TestSearchFindsTheBestMove(t *testing.T) {
	endless := seatAt(1, "endless")
	endless.moves = []*spot{endless}
	circle := seatAt(0, "circle")
	circle.moves = []*spot{circle, circle, win}
	untilTimeIsUp := &spot{name: "tapping", wait: win}
	untilTimeIsUp.moves = []*spot{untilTimeIsUp}

	// The second move is always the best.
	for name, start := range map[string]*spot{
		"the better odds": seatAt(0, "", odds(3), odds(8), odds(4)),
		"the other seat answers well": seatAt(0, "",
			seatAt(1, "trap", win, win, win, loss), odds(6)),
		"a roll that is seen can be answered": seatAt(0, "",
			odds(6), chanceOf(seatAt(0, "heads", win, loss), seatAt(0, "tails", loss, win))),
		"a secret cannot be answered": seatAt(0, "",
			chanceOf(seatAt(0, "face down", win, loss), seatAt(0, "face down", loss, win)), odds(8)),
		"the other seat cannot answer a secret": seatAt(0, "",
			odds(2), chanceOf(seatAt(1, "face down", win, loss), seatAt(1, "face down", loss, win))),
		"a win that depends on a secret is no win in one": chanceOf(
			seatAt(0, "", win, seatAt(1, "lost", win)), seatAt(0, "", win, seatAt(1, "lost", win)), seatAt(0, "", loss, seatAt(1, "lost", win))),
		"each of three seats plays for itself": seatAt(0, "",
			seatAt(1, "left", ranked(1, 3, 2), ranked(3, 1, 2)), seatAt(2, "right", ranked(1, 3, 2), ranked(2, 1, 3))),
		"second is better than third": seatAt(0, "", ranked(3, 1, 2), ranked(2, 1, 3), ranked(3, 2, 1)),
		"a partner helps": seatAt(0, "",
			seatAt(1, "rival", ranked(1, 3, 1, 3), ranked(1, 3, 1, 3), ranked(3, 1, 3, 1)),
			seatAt(2, "partner", ranked(1, 3, 1, 3), ranked(3, 1, 3, 1), ranked(3, 1, 3, 1))),
		"a wait with no seat to move passes":   seatAt(0, "", odds(6), &spot{wait: &spot{wait: win}}),
		"a wait passes while a seat moves on":  seatAt(0, "", odds(6), untilTimeIsUp),
		"a circle is left":                     seatAt(0, "", odds(6), circle),
		"a match with no end counts as a draw": seatAt(0, "", odds(1), endless),
	} {
		t.Run(name, func(t *testing.T) {
			rng := &games.Rand{}
			for range 5 {
				if move := games.Search(t.Context(), firstTurn(start, 2), from(start), rng); move[0] != 1 {
					t.Fatalf("it chose move %d", move[0])
				}
			}
		})
	}
}

func TestSearchTakesAWinInOneAtAnyLevelWithNoTime(t *testing.T) {
	moves := slices.Repeat([]*spot{seatAt(1, "later", win)}, 30)
	moves[17] = win
	start := seatAt(0, "", moves...)
	for level := 1; level <= 3; level++ {
		turn := firstTurn(start, level)
		turn.Budget = 0
		same(t, "move", games.Search(t.Context(), turn, from(start), &games.Rand{}), []int{17})
	}
}

func TestSearchMakesAForcedMoveWithoutImagining(t *testing.T) {
	start := seatAt(0, "", loss)
	imagine := counting(from(start), func() { t.Fatal("it imagined a state") })
	same(t, "move", games.Search(t.Context(), firstTurn(start, 3), imagine, &games.Rand{}), []int{0})
}

func TestSearchStops(t *testing.T) {
	endless := seatAt(1, "endless")
	endless.moves = []*spot{endless}
	start := seatAt(0, "", endless, endless)
	for name, c := range map[string]struct {
		level           int
		budget, context time.Duration
		want            int
	}{
		"after level 1's playouts":   {1, time.Hour, time.Hour, 1},
		"after level 2's playouts":   {2, time.Hour, time.Hour, 200},
		"when the budget is spent":   {3, 50 * time.Second, time.Hour, 48},
		"within a budget at level 2": {2, 50 * time.Second, time.Hour, 48},
		"when the context has ended": {3, time.Hour, 19500 * time.Millisecond, 18},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), c.context)
				defer cancel()
				turn := firstTurn(start, c.level)
				turn.Budget = c.budget
				playouts := -len(turn.Moves) // each move is first tried for a win
				games.Search(ctx, turn, counting(from(start), func() { playouts++; time.Sleep(time.Second) }), &games.Rand{})
				same(t, "playouts", playouts, c.want)
			})
		})
	}
}

// pennies has both seats show a side at once. Seat 0 wins if the sides match, or it may settle for odds of 2 in 10.
type pennies struct {
	shown [2]string
	lucky bool
}

func (p *pennies) Turn() (seats []int) {
	for seat, side := range p.shown {
		if side == "" {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (p *pennies) Moves(seat int) []string { return []string{"heads", "tails", "settle"}[:3-seat] }

func (p *pennies) Apply(seat int, side string, rng *games.Rand) {
	p.shown[seat], p.lucky = side, p.lucky || side == "settle" && rng.IntN(10) < 2
}

func (p *pennies) View(viewer games.Viewer) string { return p.shown[max(viewer.Seat, 0)] }

func (p *pennies) Results() []games.Result {
	if p.lucky || p.shown[0] == p.shown[1] {
		return []games.Result{games.Won, games.Lost}
	}
	return []games.Result{games.Lost, games.Won}
}

func imaginePennies(string, int, *games.Rand) games.State[string, string] { return &pennies{} }

func TestSearchMixesMovesThatAreMadeAtTheSameTime(t *testing.T) {
	turn := games.Turn[string, string]{Moves: new(pennies).Moves(0), Level: 2, Budget: time.Hour}
	rng, chosen := &games.Rand{}, map[string]int{}
	for range 40 {
		chosen[games.Search(t.Context(), turn, imaginePennies, rng)]++
	}
	// If seat 1 could answer the side that seat 0 shows, settling would be best.
	if chosen["heads"] < 10 || chosen["tails"] < 10 || chosen["settle"] > 2 {
		t.Errorf("it chose %v", chosen)
	}
}

func penniesDef() games.Def[string, string] {
	return games.Def[string, string]{
		ID: "pennies", Title: "Pennies", Imagine: imaginePennies,
		New: func(games.Setup, *games.Rand) games.State[string, string] { return &pennies{} },
	}
}

func TestImagineStandsForThinkAtThreeLevels(t *testing.T) {
	game := engine.Of(games.Define(penniesDef()))
	same(t, "levels", game.Info().Levels, 3)
	m := game.Start(engine.Deal{Salts: []string{"", ""}, Bots: []int{1}})
	move, err := m.Think(t.Context(), 1, 2, time.Hour)
	if err = errors.Join(err, m.Play(1, move)); err != nil {
		t.Error(err)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = m.Think(ended, 0, 3, time.Hour)
	wantError(t, err, context.Canceled)
}

func TestAGamesOwnThinkComesBeforeTheSearch(t *testing.T) {
	def := penniesDef()
	def.Think = func(context.Context, games.Turn[string, string]) (string, error) { return "mine", nil }
	game := engine.Of(games.Define(def))
	same(t, "levels", game.Info().Levels, 0)
	same(t, "move", text(game.Start(engine.Deal{Salts: []string{"", ""}}).Think(t.Context(), 0, 1, time.Hour)), `"mine"`)
}
