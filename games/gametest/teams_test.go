package gametest

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// tug is a relay for two teams, in which only the first two seats move. It cannot go on without either.
type tug struct {
	relay
	out     []bool
	stopped bool
}

func (g *tug) Out(seat int) bool { return g.out[seat] }
func (*tug) Vital(seat int) bool { return seat < 2 }

func (g *tug) Forfeit(seat int, _ *games.Rand) {
	g.out[seat], g.stopped = true, g.stopped || g.Vital(seat)
}

func (g *tug) Turn() []int {
	if g.stopped {
		return nil
	}
	return g.relay.Turn()
}

func (g *tug) Results() []games.Result { return slices.Repeat([]games.Result{games.Draw}, len(g.out)) }

// defineTug gives a game of two or four seats, which tells dealt of the teams of each match.
func defineTug(dealt func(teams []int)) *games.Game {
	return games.Define(games.Def[int, any]{
		ID: "tug", Title: "Tug", UnevenTeams: true,
		Seats: func(games.Options) []int { return []int{2, 4} },
		Teams: func(setup games.Setup) []int { return []int{0, 1, 0, 1}[:setup.Seats] },
		New: func(setup games.Setup, _ *games.Rand) games.State[int, any] {
			dealt(setup.Teams)
			return &tug{out: make([]bool, setup.Seats)}
		},
	})
}

func startTug(teams ...int) *engine.Match {
	return engine.Of(defineTug(func([]int) {})).Start(engine.Deal{Salts: make([]string, 4), Teams: teams})
}

func TestAGameWithUnevenTeamsIsTriedWithThem(t *testing.T) {
	var dealt sync.Map
	Run(t, defineTug(func(teams []int) { dealt.Store(fmt.Sprint(teams), true) }))
	for _, teams := range []string{"[0 1 0 1]", "[0 1 0 0]", "[0 1 1 1]"} {
		if _, tried := dealt.Load(teams); !tried {
			t.Errorf("no match had the teams %s", teams)
		}
	}
}

func TestOnlyTeamsThatAGameAllowsStand(t *testing.T) {
	usual := []int{0, 1, 0, 1}
	for _, test := range [][2][]int{{{0, 1, 1, 1}, {0, 1, 1, 1}}, {{1, 1, 0, 0}, usual}, {{0, 1, 2, 1}, usual}, {{0, 1}, usual}} {
		if got := startTug(test[0]...).Teams(); !slices.Equal(got, test[1]) {
			t.Errorf("asked for %v, the teams are %v, want %v", test[0], got, test[1])
		}
	}
}

func TestAMatchKnowsWhoseForfeitWouldEndIt(t *testing.T) {
	two := engine.Deal{Salts: make([]string, 2)}
	for name, test := range map[string]struct {
		match *engine.Match
		want  []int
	}{
		"a game that says":          {startTug(), []int{0, 1}},
		"one that any forfeit ends": {engine.Of(games.Define(def[relay]())).Start(two), []int{0, 1}},
		"one with stand-ins":        {engine.Of(with(def[relay](), func(d *games.Def[int, any]) { d.StandIn = true })).Start(two), nil},
	} {
		if got := test.match.Vital(); !slices.Equal(got, test.want) {
			t.Errorf("in %s the vital seats are %v, want %v", name, got, test.want)
		}
	}
}

func TestAnAbortIsADrawEvenForASeatThatIsOut(t *testing.T) {
	match := startTug()
	if err := match.Forfeit(3); err != nil {
		t.Fatal(err)
	}
	if err := match.Abort(); err != nil || fmt.Sprint(match.Results()) != "[draw draw draw draw]" {
		t.Errorf("an abort gives %v, and the results %v", err, match.Results())
	}
	if match.Abort() == nil {
		t.Error("a match that is over was aborted")
	}
}
