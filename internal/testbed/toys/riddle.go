package toys

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

// RiddleWait is the length of each of the two waits of [Riddle].
const RiddleWait = 2 * time.Second

// Riddle asks whether its secret option, answer, has an "even" or an "odd" length. Both seats may guess
// during one wait, and a second wait, in which nobody may move, ends the match. Its option hint is lines that are no secret.
var Riddle = games.Define(games.Def[string, RiddleView]{
	ID: "riddle", Title: "Riddle",
	Options: []games.Option{
		{Name: "answer", Label: "Answer", Kind: games.Lines, Secret: true, Read: readAny},
		{Name: "hint", Label: "Hint", Kind: games.Lines, Read: readAny},
	},
	New: func(setup games.Setup, _ *games.Rand) games.State[string, RiddleView] {
		answer, _ := setup.Options["answer"].(string)
		return &riddle{right: guesses[len(answer)%2], toGuess: []int{0, 1}, results: []games.Result{games.Lost, games.Lost}}
	},
})

func readAny(string) (games.Preview, error) { return games.Preview{}, nil }

var guesses = []string{"even", "odd"}

// RiddleView has how many waits have ended.
type RiddleView struct {
	Waits int `json:"waits"`
}

type riddle struct {
	RiddleView
	right   string
	toGuess []int
	results []games.Result
}

func (r *riddle) Turn() []int                  { return slices.Clone(r.toGuess) }
func (*riddle) Moves(int) []string             { return guesses }
func (r *riddle) View(games.Viewer) RiddleView { return r.RiddleView }
func (r *riddle) Results() []games.Result      { return r.results }

func (r *riddle) Apply(seat int, guess string, _ *games.Rand) {
	r.toGuess = slices.DeleteFunc(r.toGuess, func(s int) bool { return s == seat })
	if guess == r.right {
		r.results[seat] = games.Won
	}
}

func (r *riddle) Wait() games.Wait {
	if r.Waits == 2 {
		return games.Wait{}
	}
	return games.Wait{Length: RiddleWait}
}

func (r *riddle) Elapse(*games.Rand) { r.Waits, r.toGuess = r.Waits+1, nil }
