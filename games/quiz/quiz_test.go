package quiz

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
)

// Every number of seats plays alike, and checking the secrets of a large table is slow.
func TestRandomMatches(t *testing.T) {
	def := describe()
	def.Seats = func(games.Options) []int { return []int{2, 5} }
	gametest.RunMatches(t, games.Define(def), 12)
}

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

const twoQuestions = "Capital of France?;Paris;Rome;Oslo;Bern\nTwo and two?;Four;Five"

// scene is a match, played as a room would play it.
type scene struct {
	*engine.Match
	t *testing.T
}

func begin(t *testing.T, seats int, seed byte, options games.Options) scene {
	t.Helper()
	variant, err := engine.Of(Game).Variant(options)
	s := scene{t: t}
	s.must(err)
	s.Match = engine.Of(Game).Start(engine.Deal{Options: variant.Options, Seed: [32]byte{seed}, Salts: make([]string, seats)})
	return s
}

func beginTwoQuestions(t *testing.T, seats int) scene {
	return begin(t, seats, 0, games.Options{"questions": twoQuestions})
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

func (s scene) sent(seat int) string {
	data, err := s.View(seat)
	s.must(err)
	return string(data)
}

func (s scene) view(seat int) (v view) {
	s.must(json.Unmarshal([]byte(s.sent(seat)), &v))
	return v
}

func (s scene) answer(seat int, text string) {
	s.t.Helper()
	s.must(s.Play(seat, fmt.Append(nil, slices.Index(s.view(seat).Answers, text))))
}

func (s scene) playOut() {
	for !s.Over() {
		s.must(s.Elapse())
	}
}

func TestAQuestionEndsWhenAllHaveAnsweredOrTheTimeIsUp(t *testing.T) {
	s := beginTwoQuestions(t, 3)
	first := s.Wait()
	same(t, "the time", first.Length, "20s")
	s.answer(1, "Paris")
	s.answer(0, "Rome")
	same(t, "an answer leaves the wait running", s.Wait() == first, "true")
	same(t, "the turn and the banner", fmt.Sprint(s.Turn(), s.Banner()), "[2]Which answer is right?")
	same(t, "a second answer", s.Play(0, []byte("1")), engine.ErrNotYourTurn.Error())
	s.answer(2, "Paris")

	v := s.view(0)
	same(t, "the right answer and Ada's", v.Answers[*v.Right]+" "+v.Answers[*v.Chosen], "Paris Rome")
	same(t, "how many chose them", []int{v.Counts[*v.Right], v.Counts[*v.Chosen]}, "[2 1]")
	same(t, "the points", v.Points, "[0 1 1]")
	same(t, "the pause", fmt.Sprint(s.Wait().Length, s.Turn(), s.Banner()), "5s []Next question coming")

	s.must(s.Elapse())
	v = s.view(0)
	same(t, "the next question", []any{v.Number, v.Total, v.Question, v.Right, v.Chosen, v.Answered}, "[2 2 Two and two? <nil> <nil> 0]")
	same(t, "an answer that is not there", s.Play(0, []byte("2")), engine.ErrIllegalMove.Error())
	s.answer(2, "Four")
	s.must(s.Elapse())
	same(t, "the banner", s.Banner(), "That was the last question")
	s.must(s.Elapse())
	same(t, "the end", fmt.Sprint(s.Results(), s.Scores()), "[lost lost won] [{0 3} {1 2} {2 1}]")
}

func TestFiveSecondsForAQuestionAreAnotherWaitThanThePause(t *testing.T) {
	s := begin(t, 2, 0, games.Options{"seconds": 5})
	question := s.Wait()
	s.must(s.Play(0, []byte("0")))
	s.must(s.Play(1, []byte("0")))
	same(t, "the lengths", fmt.Sprint(question.Length, s.Wait().Length), "5s 5s")
	same(t, "they are the same wait", s.Wait() == question, "false")
}

func TestOthersCannotTellARightAnswerFromAWrongOne(t *testing.T) {
	right, wrong := beginTwoQuestions(t, 3), beginTwoQuestions(t, 3)
	right.answer(0, "Paris")
	wrong.answer(0, "Oslo")
	for _, seat := range []int{games.Spectator, 1, 2} {
		same(t, "the view", right.sent(seat), wrong.sent(seat))
	}
	same(t, "her own points and the right answer", fmt.Sprint(right.view(0).Points, right.view(0).Right), "[0 0 0] <nil>")
	same(t, "the next question shows", strings.Contains(right.sent(0), "Two"), "false")
}

func TestTheRightAnswerIsInEveryPlaceAsOften(t *testing.T) {
	var counts [4]int
	for seed := range byte(200) {
		counts[slices.Index(begin(t, 2, seed, games.Options{"questions": twoQuestions}).view(0).Answers, "Paris")]++
	}
	if slices.Min(counts[:]) < 30 {
		t.Errorf("in 200 matches it was in the four places %v times", counts)
	}
}

func TestTheClassPlaysOnWhileTwoAreLeft(t *testing.T) {
	s := beginTwoQuestions(t, 4)
	s.answer(0, "Paris")
	s.answer(1, "Paris")
	s.answer(2, "Rome")
	s.must(s.Forfeit(3))
	same(t, "the points, once the last who had to answer has left", s.view(0).Points, "[1 1 0 0]")
	s.must(s.Forfeit(0))
	s.must(s.Elapse())
	same(t, "the turn", s.Turn(), "[1 2]")
	s.must(s.Forfeit(1))
	same(t, "the results", s.Results(), "[lost lost won lost]")
	same(t, "the answer to the open question", s.view(2).Right, "<nil>")
}

func TestTheBestShareAWinUnlessAllAreLevel(t *testing.T) {
	for seats, want := range map[int]string{2: "[draw draw]", 3: "[won won lost]"} {
		s := beginTwoQuestions(t, seats)
		s.answer(0, "Paris")
		s.answer(1, "Paris")
		s.playOut()
		same(t, "the results", s.Results(), want)
	}
}

func TestSixtyPlayersHaveASmallView(t *testing.T) {
	s := beginTwoQuestions(t, maxSeats)
	for seat := range maxSeats {
		s.answer(seat, "Paris")
	}
	if sent := s.sent(0); len(sent) > 320 {
		t.Errorf("the view has %d bytes: %s", len(sent), sent)
	}
}

func TestEachLanguageHasASetOfWhichAMatchAsksTen(t *testing.T) {
	for language, set := range sets {
		same(t, "the questions in the set", len(questionsOf(set)), "24")
		s, asked := begin(t, 2, 0, games.Options{"language": language}), map[string]bool{}
		for ; !s.Over(); s.must(s.Elapse()) {
			v := s.view(0)
			asked[v.Question] = true
			if v.Right != nil && !strings.Contains(set, v.Question+"; "+v.Answers[*v.Right]+";") {
				t.Errorf("%s has no %q with the answer %q", language, v.Question, v.Answers[*v.Right])
			}
		}
		same(t, "the questions asked", len(asked), "10")
	}
}

func TestNoBuiltInQuestionIsPublic(t *testing.T) {
	public := fmt.Sprint(examples)
	err := fs.WalkDir(board, ".", func(path string, _ fs.DirEntry, err error) error {
		file, _ := board.ReadFile(path) // a directory has no text
		public += string(file)
		return err
	})
	same(t, "reading the board", err, "<nil>")
	for _, question := range questionsOf(english + german + spanish) {
		if strings.Contains(public, question.text) {
			t.Errorf("anyone can read %q", question.text)
		}
	}
}

func TestCheckNoticesABrokenMatch(t *testing.T) {
	for want, broken := range map[string]match{
		"question 1 of 2 has 0 after it":                     {number: 1, total: 2},
		"all have answered question 1, and it is still open": {number: 1, total: 1, players: []player{{answered: true}}},
		"seat 0 has 1 points from 0 questions":               {number: 1, total: 1, players: []player{{points: 1}}},
	} {
		same(t, "the fault", broken.Check(), want)
	}
}
