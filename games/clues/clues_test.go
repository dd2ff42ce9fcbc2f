package clues

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
)

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 12) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

// scene is a match, played as a room would play it.
type scene struct {
	*engine.Match
	t *testing.T
}

func begin(t *testing.T, game *games.Game, seats int) scene {
	options := engine.Of(game).Info().Variants[0].Options
	return scene{engine.Of(game).Start(engine.Deal{Options: options, Salts: make([]string, seats)}), t}
}

func same(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func (s scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s scene) view(seat int) (v view) {
	data, err := s.View(seat)
	s.must(err)
	s.must(json.Unmarshal(data, &v))
	return v
}

// covered lists the places that a seat knows to be an owner's, and that are still to be guessed.
func (s scene) covered(seat int, whose owner) (places []int) {
	v := s.view(seat)
	for place, known := range v.Key {
		if known != nil && *known == whose && !v.Shown[place] {
			places = append(places, place)
		}
	}
	return places
}

func (s scene) play(seat int, mv move) error {
	data, _ := json.Marshal(mv)
	return s.Play(seat, data)
}

func (s scene) hint(seat, count int) { s.must(s.play(seat, move{Clue: "hint", Count: count})) }
func (s scene) pass(seat int)        { s.must(s.play(seat, move{Pass: true})) }

// guess uncovers some of an owner's words.
func (s scene) guess(seat int, whose owner, count int) {
	s.t.Helper()
	for _, place := range s.covered(0, whose)[:count] {
		s.must(s.play(seat, move{Guess: &place}))
	}
}

func (s scene) wantTurn(seats, banner string) {
	s.t.Helper()
	same(s.t, "the turn", s.Turn(), seats)
	same(s.t, "the banner", s.Banner(), banner)
}

func (s scene) wantEnd(results, ending string) {
	s.t.Helper()
	same(s.t, "the results", s.Results(), results)
	same(s.t, "the ending", s.Ending(), ending)
}

func TestOnlyClueGiversSeeTheKeyBeforeTheEnd(t *testing.T) {
	s := begin(t, Game, 5)
	counts := func(seat int) (n []int) {
		for _, whose := range []owner{"0", "1", nobody, trap} {
			n = append(n, len(s.covered(seat, whose)))
		}
		return n
	}
	for seat, want := range map[int]string{0: "[9 8 7 1]", 1: "[9 8 7 1]", 2: "[0 0 0 0]", 3: "[0 0 0 0]", games.Spectator: "[0 0 0 0]"} {
		same(t, fmt.Sprint("the key of seat ", seat), counts(seat), want)
	}

	s.hint(0, 1)
	place := s.covered(0, "1")[0]
	s.guess(2, "1", 1)
	same(t, "an uncovered word's owner", *s.view(games.Spectator).Key[place], "1")
	s.must(s.Forfeit(4))
	same(t, "the key of a guesser who has left", counts(4), "[0 0 0 0]")
	s.must(s.Forfeit(0))
	same(t, "a spectator's key at the end", counts(games.Spectator), "[9 7 7 1]")
}

func TestAnyGuesserMayGuessUpToTheCountAndOneMore(t *testing.T) {
	s := begin(t, Game, 7)
	s.wantTurn("[0]", "Red to give a clue")
	s.hint(0, 2)
	for i, seat := range []int{4, 2, 4} {
		s.wantTurn("[2 4 6]", "Red to guess")
		same(t, "the guesses left", s.view(seat).GuessesLeft, fmt.Sprint(3-i))
		s.guess(seat, "0", 1)
	}
	s.wantTurn("[1]", "Blue to give a clue")
	same(t, "the clue", s.view(2).Clue, "<nil>")
	s.hint(1, 1)
	s.wantTurn("[3 5]", "Blue to guess")
}

func TestTheTurnPasses(t *testing.T) {
	for name, play := range map[string]func(scene){
		"after nobody's word":         func(s scene) { s.hint(0, 9); s.guess(2, nobody, 1) },
		"after the other team's word": func(s scene) { s.hint(0, 9); s.guess(2, "1", 1) },
		"before any guess":            func(s scene) { s.hint(0, 9); s.pass(2) },
		"with no clue":                func(s scene) { s.pass(0) },
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t, Game, 4)
			play(s)
			s.wantTurn("[1]", "Blue to give a clue")
		})
	}
}

func TestEndings(t *testing.T) {
	const red, blue = "[won lost won lost]", "[lost won lost won]"
	for name, c := range map[string]struct {
		play            func(scene)
		results, ending string
	}{
		"Red's nine, the last with the spare guess": {func(s scene) { s.hint(0, 8); s.guess(2, "0", 9) }, red, "last_word"},
		"Blue's eight":     {func(s scene) { s.pass(0); s.hint(1, 9); s.guess(3, "1", 8) }, blue, "last_word"},
		"Red in the trap":  {func(s scene) { s.hint(0, 9); s.guess(2, "0", 8); s.guess(2, trap, 1) }, blue, "trap"},
		"Blue in the trap": {func(s scene) { s.pass(0); s.hint(1, 1); s.guess(3, trap, 1) }, red, "trap"},
		"Blue uncovers Red's last word": {
			func(s scene) { s.hint(0, 7); s.guess(2, "0", 8); s.hint(1, 1); s.guess(3, "0", 1) }, red, "last_word",
		},
		"a clue-giver forfeits out of turn": {func(s scene) { s.must(s.Forfeit(1)) }, red, ""},
		"the only guesser forfeits":         {func(s scene) { s.must(s.Forfeit(2)) }, blue, ""},
		"both teams forfeit at once":        {func(s scene) { s.must(s.Forfeit(0, 3)) }, "[lost lost lost lost]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t, Game, 4)
			c.play(s)
			s.wantEnd(c.results, c.ending)
		})
	}
}

func TestATeamPlaysOnWhileItHasAGuesser(t *testing.T) {
	s := begin(t, Game, 6)
	s.hint(0, 9)
	s.must(s.Forfeit(2))
	s.wantTurn("[4]", "Red to guess")
	s.guess(4, "0", 9)
	s.wantEnd("[won lost lost lost won lost]", "last_word")

	s = begin(t, Game, 6)
	s.must(s.Forfeit(5))
	s.must(s.Forfeit(3))
	s.wantEnd("[won lost won lost won lost]", "")
}

func TestAClueHasTwiceTheClockAndATimeoutPasses(t *testing.T) {
	s := begin(t, Game, 6)
	timeOut := func(seat int) {
		fallback, err := s.Default(seat)
		s.must(err)
		same(t, "the default move", string(fallback), `{"pass":true}`)
		s.must(s.Play(seat, fallback))
	}
	same(t, "a clue's time", s.Limit(time.Minute), "2m0s")
	timeOut(0)
	s.hint(1, 1)
	same(t, "a guess's time", s.Limit(time.Minute), "1m0s")
	timeOut(3)
	s.wantTurn("[0]", "Red to give a clue")
}

func TestTheViewKeepsOnlyTheLatestClues(t *testing.T) {
	s := begin(t, Game, 4)
	for i := range keptClues + 1 {
		s.must(s.play(i%2, move{Clue: fmt.Sprint("clue", i), Count: 1}))
		s.pass(2 + i%2)
	}
	given := s.view(games.Spectator).Given
	same(t, "the oldest and the newest", slices.Delete(given, 1, keptClues-1), "[{1 {clue1 1}} {0 {clue16 1}}]")
}

func TestRefusedMovesSayWhy(t *testing.T) {
	s := begin(t, Game, 4)
	refused := func(seat int, reasons map[string]string) {
		for mv, want := range reasons {
			if err := s.Play(seat, json.RawMessage(mv)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", mv, err, want)
			}
		}
	}
	refused(0, map[string]string{
		`{"clue":"hint"}`:                       "count is from 1 to 9",
		`{"clue":"hint","count":10}`:            "count is from 1 to 9",
		`{"clue":"hint","count":1.5}`:           `looks like {"clue":"hint","count":1}`,
		`{"clue":"hint","count":1,"pass":true}`: "only one of them",
		`{"clue":"hint","count":1,"guess":0}`:   "only one of them",
		`{"guess":0}`:                           "your team guesses",
		`{}`:                                    "needs a letter",
	})
	s.hint(0, 2)
	place := s.covered(0, "0")[0]
	s.guess(2, "0", 1)
	refused(2, map[string]string{
		`{"clue":"hint","count":1}`:        "guess a word or pass",
		`{"pass":false}`:                   "guess a word or pass",
		`{"guess":0,"pass":true}`:          "only one of them",
		`{"guess":-1}`:                     "from 0 to 24",
		`{"guess":25}`:                     "from 0 to 24",
		fmt.Sprintf(`{"guess":%d}`, place): "already uncovered",
	})
}
