package poker

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 12) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

func TestABlindOverTheChipsIsRefused(t *testing.T) {
	want(t, "a blind of all the chips", checkOptions(games.Options{"chips": 10, "blind": 10}), nil)
	if checkOptions(games.Options{"chips": 10, "blind": 11}) == nil {
		t.Error("a blind of 11 is allowed with 10 chips")
	}
}

// These hands have what gametest's seldom do: stacks of every size, and raises of any amount.
func TestUnevenStacksLoseNoChipAndShowNoFoldedHand(t *testing.T) {
	rng, fair := rand.New(rand.NewPCG(3, 4)), &games.Rand{}
	sidePots := 0
	for range 600 {
		stacks := make([]int, 2+rng.IntN(7))
		for seat := range stacks {
			stacks[seat] = 1 + rng.IntN([]int{12, 60, 400}[rng.IntN(3)])
		}
		s := scene{deal(setupWith(stacks...), shuffledDeck(fair)), t}
		for s.stage != settled {
			stepAtRandom(s.match, rng)
			if err := s.Check(); err != nil {
				t.Fatalf("with %v: %v", stacks, err)
			}
		}
		s.wantNoAllInToWinBeyondItsStake()
		s.wantSecretsKept(rng.IntN(len(stacks)+1) - 1)
		sidePots += len(s.awards) - 1
	}
	if sidePots < 300 {
		t.Errorf("only %d side pots came up", sidePots)
	}
}

func stepAtRandom(m *match, rng *rand.Rand) {
	if seat := rng.IntN(len(m.players)); rng.IntN(15) == 0 && !m.Out(seat) {
		m.Forfeit(seat, nil)
		return
	}
	if m.stage == runningOut {
		m.Elapse(nil)
		return
	}
	seat := m.Turn()[0]
	mv := m.Moves(seat)[min(1, rng.IntN(6))]
	if allowed, _ := m.raiseLimits(seat); allowed != nil && rng.IntN(4) == 0 {
		mv = raiseTo(allowed.Least + rng.IntN(allowed.Most-allowed.Least+1))
	}
	m.Apply(seat, mv, nil)
}

func (s scene) wantNoAllInToWinBeyondItsStake() {
	s.t.Helper()
	stake := func(p player) int { return p.brought.Chips - p.stack + p.won }
	for seat, p := range s.players {
		most := 0
		for _, other := range s.players {
			most += min(stake(p), stake(other))
		}
		if stake(p) == p.brought.Chips && p.won > most {
			s.t.Fatalf("seat %d wins %d with a stake of %d: %s", seat, p.won, stake(p), encoded(s.seen()))
		}
	}
}

func (s scene) wantSecretsKept(viewer int) {
	s.t.Helper()
	sent := encoded([]any{s.View(games.Viewer{Seat: viewer, Over: true}), s.Carry()})
	secrets := slices.Clone(s.undealt)
	for seat, p := range s.players {
		if seat != viewer && p.shown == nil {
			secrets = append(secrets, p.hand...)
		}
	}
	for _, c := range secrets {
		if bytes.Contains(sent, encoded(c)) {
			s.t.Fatalf("seat %d is told of %v: %s", viewer, c, sent)
		}
	}
}

func TestTheInvariantNoticesWhatIsWrong(t *testing.T) {
	for wanted, spoil := range map[string]func(players){
		"the players brought 200 chips, and there are 201":    func(ps players) { ps[0].stack++ },
		"seat 1 has a stack of -1, has bet 10 and has paid 0": func(ps players) { ps[1].stack = -1 },
		"a card was dealt twice":                              func(ps players) { ps[1].hand = ps[0].hand },
	} {
		s := newScene(t, "", 100, 100)
		spoil(s.players)
		if err := s.Check(); err == nil || err.Error() != wanted {
			t.Errorf("got %v, want %s", err, wanted)
		}
	}
}
