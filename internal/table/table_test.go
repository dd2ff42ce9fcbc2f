package table

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

func TestWhatTimeCallsFor(t *testing.T) {
	s := newRoom(t, `"game":"dice","clock":10`).begin() // from 1,000 until 11,000
	for service, want := range map[Service]string{
		{Now: 10_999, Served: 10_999}:              "",
		{Now: 11_000, Served: 11_000}:              `{"op":"timeout","v":5}`,
		{Now: 14_000, Served: 10_999}:              "",
		{Now: 15_000, Served: 10_999}:              `{"op":"resume","v":5}`,
		{Now: 12_000, Served: 12_000, Gap: 5000}:   `{"op":"resume","v":5}`,
		{Now: 99_000, Served: 99_000, Gap: 5000}:   `{"op":"resume","v":5,"from":15000}`,
		{Now: 99_000, Served: 99_000, Gap: 1000}:   `{"op":"timeout","v":5}`,
		{Now: 99_000, Served: 99_000, Gap: 98_000}: `{"op":"resume","v":5}`,
	} {
		got := ""
		if e := s.Tick(service, everyone); e != nil {
			got = string(e.Encode(nil))
		}
		same(t, fmt.Sprintf("the event for %+v", service), got, want)
	}
}

func TestNobodyRunsOutOfTimeWhileTheComputerThinks(t *testing.T) {
	s := newRoom(t, `"game":"dice","bots":1,"clock":1`).begin()
	s.store(s.move(0, "roll"))
	same(t, "the event", s.Tick(Service{Now: 99_000, Served: 99_000}, everyone), nil)
}

func TestTheComputerRunsOnceForAMoveAndAgainOnlyWhereItsPositionIsMissing(t *testing.T) {
	runs := 0
	game := defineTalk(games.Def[string, []string]{Computer: func(_ []string, _ int, _ []string, rng *games.Rand) string {
		runs++
		return fmt.Sprint(rng.IntN(1 << 30))
	}})
	s := newRoom(t, `"game":"talk","bots":1`, game).begin()
	exchange := func(c *Computer, times int) {
		for range times {
			s.store(s.move(0, "hello"))
			s.store(s.Accept(must(c.Answer(t.Context(), s.Question(), nil, nil))), nil)
		}
	}
	exchange(&Computer{}, 5)
	same(t, "the error of a load", s.reload(game), nil)
	s.store(s.Whole(), nil)
	same(t, "the error of a load after a cut", s.reload(game), nil)
	exchange(&Computer{}, 5)
	same(t, "the runs for ten moves", runs, 10)

	for i, data := range s.journal { // stored data may lack the positions
		e := must(Decode(data))
		e.Drawn = nil
		s.journal[i] = e.Encode(nil)
	}
	same(t, "the error of a load", s.reload(game), nil)
	same(t, "the runs after a load", runs, 10)
	exchange(&Computer{}, 2)
	same(t, "the runs after two more moves", runs, 10+10+2)

	s.store(s.move(0, "end"))
	must(allViews(protocol.Encode(s.Record()), s.catalog))
	same(t, "the runs after a replay", runs, 22)
	same(t, "the error of verify", s.verify(), nil)
	same(t, "the runs after verify", runs, 22+12)
}

func TestAnAnswerIsNotAwaitedOnceTheMatchHasMovedOn(t *testing.T) {
	s := newRoom(t, `"game":"rps","bots":1`).begin()
	question := s.Question()
	s.store(s.Sit("", Player{ID: "p0", Name: "Another name"}, nil))
	same(t, "whether it is awaited after a new name", s.Awaits(question), true)
	s.store(s.move(0, "rock"))
	same(t, "whether it is awaited after a move", s.Awaits(question), false)
}

func TestASeatCannotFillMoreThanItsPartOfTheRecord(t *testing.T) {
	s := newRoom(t, `"game":"talk"`, defineTalk(games.Def[string, []string]{})).begin()
	long := strings.Repeat("x", 8000)
	for codeOf(s.move(0, long)) == "ok" {
		s.store(s.move(0, long))
		s.store(s.move(1, "a"))
	}
	same(t, "the refusal", codeOf(s.move(0, long)), protocol.IllegalMove)
	same(t, "the steps", s.Steps(), 2*(record.MaxStepBytes/2/8022))
	s.store(s.move(0, "a"))
	s.store(s.move(1, long))
	s.store(s.Resign(0))
	same(t, "the error of verify", s.verify(), nil)
}

func sizeOption(name string, values ...any) games.Option {
	option := games.Option{Name: name}
	for _, value := range values {
		option.Choices = append(option.Choices, games.Choice{Value: value})
	}
	return option
}

func TestARematchTakesNewRulesOnlyWithOptionsThatTheyAllow(t *testing.T) {
	first := defineTalk(games.Def[string, []string]{Options: []games.Option{sizeOption("size", 1, 2)}})
	second := defineTalk(games.Def[string, []string]{
		Version: 2, Earlier: []*games.Game{first}, Options: []games.Option{sizeOption("size", 2, 3), sizeOption("pace", "slow")},
	})
	for size, want := range map[int]string{1: `1 {"size":1}`, 2: `2 {"pace":"slow","size":2}`} {
		s := newRoom(t, fmt.Sprintf(`"game":"talk","options":{"size":%d}`, size), first).begin()
		same(t, "the error of a load", s.reload(second), nil)
		same(t, "whether a frame names the old rules", bytes.Contains(s.SpectatorFrame(Scene{Online: everyone}), []byte(`"rules":1`)), true)
		s.store(s.move(0, "end"))
		s.begin()
		same(t, "the rematch", fmt.Sprintf("%d %s", s.Match.Rules, s.OptionsJSON()), want)
	}

	waiting := newRoom(t, `"game":"talk"`, first)
	same(t, "the error of a load", waiting.reload(second), nil)
	same(t, "the answer to ready", codeOf(waiting.Ready(0, "", nil)), protocol.BadOptions)
}

func TestAMissingGameOrVersionIsNamed(t *testing.T) {
	s := newRoom(t, `"game":"talk"`, defineTalk(games.Def[string, []string]{})).begin()
	same(t, "the error without the game", s.reload().Error(), `this server does not have the game "talk"`)
	same(t, "the error without Earlier", s.reload(defineTalk(games.Def[string, []string]{Version: 2})).Error(),
		"the match has version 1 of the rules of talk, and this server has only version 2")
}

func TestTheSeatingAfterAnEventIsKnownBeforeItIsApplied(t *testing.T) {
	s := newRoom(t, `"game":"blackjack","options":{"variant":"casino"},"seats":3,"bots":1`).begin()
	after := func(e *Event, err error) string {
		seating, changes := s.SeatingAfter(e)
		s.store(e, err)
		return fmt.Sprintln(seating.Game, seating.People(), changes)
	}
	same(t, "the seating", after(s.Whole(), nil), "blackjack [p0 p1] false\n")
	same(t, "the seating", after(s.Leave(Asker{ID: "p0"})), "blackjack [p1] true\n")
	same(t, "the seating", after(Close(protocol.LeftFailed), nil), " [] true\n")
}

func TestARecordThatCannotBeReadEndsNoMatch(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).begin()
	_, err := s.EndAsRecorded([]byte(`{"match":`))
	same(t, "whether the room is damaged", errors.Is(err, ErrDamaged), true)
}

// A journal is given as its entries' data, one to a line.
func FuzzJournal(f *testing.F) {
	first := string(newRoom(f, `"game":"dice"`).journal[0])
	match := `,"match":` + strings.ReplaceAll(string(must(os.ReadFile("../record/testdata/sample.json"))), "\n", "") + `,"seed"`
	f.Add(first + `
{"op":"sit","player":{"id":"p1"}}
{"op":"fill"}
{"op":"ready","salt":"x"}
{"op":"move","move":"roll"}{"drawn":[1]}`)
	f.Add(strings.NewReplacer(`,"seed"`, match, `"dice"`, `"rps"`).Replace(first) + `
{"op":"free","seat":1}
{"op":"timeout"}`)
	f.Fuzz(func(t *testing.T, journal string) {
		var table Table
		for data := range strings.Lines(journal) {
			e, err := Decode([]byte(data))
			if err == nil {
				table.SeatingAfter(e)
				err = table.Apply(e, 1, testGames)
			}
			if _, missing := errors.AsType[*MissingError](err); missing || errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
		}
	})
}
