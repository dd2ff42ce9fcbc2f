package poker

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
)

var hands = flag.Int("hands", 200, "how many hands the computer plays against each kind of opponent")

type strategy func(v view, seat int, moves []move, rng *games.Rand) move

var opponents = []struct {
	name string
	play strategy
}{
	{"always calls", func(_ view, _ int, moves []move, _ *games.Rand) move { return moves[1] }},
	{"always raises", func(_ view, _ int, moves []move, _ *games.Rand) move { return moves[min(2, len(moves)-1)] }},
	{"always goes all in", func(_ view, _ int, moves []move, _ *games.Rand) move { return moves[len(moves)-1] }},
	{"moves at random", func(_ view, _ int, moves []move, rng *games.Rand) move { return moves[rng.IntN(len(moves))] }},
}

func playOut(t *testing.T, deck []card, strategies []strategy, rng *games.Rand) *match {
	m := deal(setupWith(slices.Repeat([]int{1000}, len(strategies))...), deck)
	for m.stage == betting {
		seat := m.Turn()[0]
		mv := strategies[seat](m.View(games.Viewer{Seat: seat}), seat, m.Moves(seat), rng)
		if why := m.Why(seat, mv); why != "" {
			t.Fatalf("seat %d plays %v: %s", seat, mv, why)
		}
		m.Apply(seat, mv, nil)
	}
	for m.stage == runningOut {
		m.Elapse(nil)
	}
	return m
}

// Each deal is played from both seats, which takes out much of the luck. For closer figures: -v -hands 20000.
func TestTheComputerBeatsSimplePlayers(t *testing.T) {
	for _, opponent := range opponents {
		rng := &games.Rand{}
		var sum, squares float64
		for range *hands / 2 {
			deck := shuffledDeck(rng)
			first := playOut(t, deck, []strategy{computer, opponent.play}, rng).Scores()[0].Points
			second := playOut(t, deck, []strategy{opponent.play, computer}, rng).Scores()[1].Points
			blinds := float64(first+second) / 2 / 10
			sum, squares = sum+blinds, squares+blinds*blinds
		}
		n := float64(*hands / 2)
		mean := sum / n
		t.Logf("against one who %s: %+.2f ± %.2f big blinds a hand", opponent.name, mean, 1.96*math.Sqrt((squares/n-mean*mean)/n))
		if mean < 1 {
			t.Errorf("it wins under a big blind a hand from one who %s", opponent.name)
		}
	}
}

func TestComputersAtAFullTableNeitherAllFoldNorAllGoAllIn(t *testing.T) {
	rng := &games.Rand{}
	n, flops, broke := *hands/5, 0, 0
	for range n {
		m := playOut(t, shuffledDeck(rng), slices.Repeat([]strategy{computer}, 6), rng)
		flops += min(1, len(m.board))
		if slices.ContainsFunc(m.players, func(p player) bool { return p.stack == 0 }) {
			broke++
		}
	}
	t.Logf("of %d hands, %d have a flop, and in %d someone loses all", n, flops, broke)
	if flops < n/2 || broke > n/8 {
		t.Fail()
	}
}

func TestTheComputersPlainDecisions(t *testing.T) {
	for _, c := range []struct {
		name, cards, steps string
		wanted             action
	}{
		{"raises with aces", "AS AH 7C 2D 3C 8D 9S JH KC", "", raise},
		{"calls an all-in with aces", "7C 2D AS AH 3C 8D 9S JH KC", "0:1000", call},
		{"folds rubbish to an all-in", "AS AH 7C 2D 3C 8D 9S JH KC", "0:1000", fold},
		{"calls a small bet with a draw to a flush", "AS AH 6C 5C KC 9C 2D JH 3S", "0:30 1:call 1:check 0:10", call},
		{"folds a missed draw on the river", "AS AH 6C 5C KC 9C 2D JH QS", "0:call 1:check 1:check 0:check 1:check 0:check 1:check 0:20", fold},
	} {
		s := newScene(t, c.cards, 1000, 1000).play(c.steps)
		seat := s.Turn()[0]
		want(t, c.name, computer(s.View(games.Viewer{Seat: seat}), seat, nil, &games.Rand{}).action, c.wanted)
	}
}

func BenchmarkComputer(b *testing.B) {
	rng := &games.Rand{}
	v := deal(setupWith(1000, 1000, 1000, 1000, 1000, 1000), shuffledDeck(rng)).View(games.Viewer{Seat: 3})
	for b.Loop() {
		computer(v, 3, nil, rng)
	}
}
