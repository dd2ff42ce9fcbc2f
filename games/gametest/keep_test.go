package gametest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// keptFrom gives the match that a failure offers to keep.
func keptFrom(t *testing.T, failure error) string {
	t.Helper()
	found := regexp.MustCompile("gametest.Replay\\(t, game, `([^`]*)`\\)$").FindStringSubmatch(fmt.Sprint(failure))
	if found == nil {
		t.Fatalf("there is no match to keep in: %v", failure)
	}
	return found[1]
}

// tripwire panics once seat 1 has brought the count to seven with a 2.
type tripwire struct{ relay }

func (w *tripwire) Apply(seat, add int, rng *games.Rand) {
	if w.relay.Apply(seat, add, rng); seat == 1 && add == 2 && w.count == 7 {
		panic("tripped")
	}
}

type reorderedTripwire struct{ tripwire }

func (*reorderedTripwire) Moves(int) []int { return []int{3, 2, 1} }

func TestAKeptMatchFailsUntilTheFaultIsMended(t *testing.T) {
	kept := keptFrom(t, check(t, games.Define(def[tripwire]()), matches))
	if err := checkKeptMatch(t, games.Define(def[reorderedTripwire]()), kept); !strings.Contains(fmt.Sprint(err), "tripped") {
		t.Errorf("with other moves on offer, %s gives %v", kept, err)
	}
	Replay(t, games.Define(def[relay]()), kept)
}

func TestAKeptMatchShowsTheSameFaultAgain(t *testing.T) {
	for _, game := range []*games.Game{
		games.Define(def[leaksToOneSeat]()), games.Define(def[ignoresForfeit]()), games.Define(def[endless]()),
		games.Define(def[refusesListed]()), games.Define(def[viewMutates]()),
		with(def[relay](), func(d *games.Def[int, any]) { d.Computer = func(any, int, []int, *games.Rand) int { return 3 } }),
	} {
		failure := check(t, game, matches)
		if again := checkKeptMatch(t, game, keptFrom(t, failure)); again == nil || !strings.HasPrefix(failure.Error(), again.Error()) {
			t.Errorf("the fault was %.300v\nand is now %.300v", failure, again)
		}
	}
}

func TestEveryKindOfStepIsKept(t *testing.T) {
	const match = `seed 3, 2 seats, options {} 0:{"word":"a b\u0060"} 1:[1,2] undo[1] 0:-1 timeout[0 1] forfeit[1] draw`
	tr, err := readTrial(engine.Of(games.Define(def[relay]())), strings.Replace(match, " undo", "\n\tundo", 1)+"\n")
	if err != nil {
		t.Fatal(err)
	}
	tr.steps = tr.script
	tr.steps[0].text = strings.Replace(tr.steps[0].text, `\u0060`, "`", 1)
	if got := tr.asTest(); got != "gametest.Replay(t, game, `"+match+"`)" {
		t.Errorf("got %s", got)
	}
}

func TestAKeptMatchThatCannotBePlayedSaysWhy(t *testing.T) {
	for match, want := range map[string]string{
		`0:1`:                                        "it must begin",
		`seed 0, 2 seats, options {"size":1}`:        `has no option "size"`,
		`seed 0, 3 seats, options {}`:                "[2] seats, not 3",
		`seed 0, 2 seats, options {} 0:1 pass`:       `at "pass": a step is`,
		`seed 0, 2 seats, options {} 0:{`:            `at "0:{"`,
		`seed 0, 2 seats, options {} 0:1 1:5`:        "the last move was refused",
		`seed 0, 2 seats, options {} forfeit[0] 1:1`: "over before the kept step 1:1",
	} {
		if err := checkKeptMatch(t, games.Define(def[relay]()), match); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %s", match, err, want)
		}
	}
}

func TestEveryChoiceIsPlayedWhenThereAreTooManyCombinations(t *testing.T) {
	played := map[string]bool{}
	game := with(def[relay](), func(d *games.Def[int, any]) {
		for i := range 30 {
			d.Options = append(d.Options, games.Option{Name: fmt.Sprint(i), Choices: []games.Choice{{Value: 0}, {Value: 1}, {Value: 2}}})
		}
		start := d.New
		d.New = func(setup games.Setup, rng *games.Rand) games.State[int, any] {
			for name, value := range setup.Options {
				played[fmt.Sprint(name, "=", value)] = true
			}
			return start(setup, rng)
		}
	})
	if RunMatches(t, game, 1); len(played) != 30*3 {
		t.Errorf("%d choices were played", len(played))
	}
}
