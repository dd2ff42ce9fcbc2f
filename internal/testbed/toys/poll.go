package toys

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

// PollWait is the time for each round of [Poll], and PollRest that after it.
const (
	PollWait = 20 * time.Second
	PollRest = 5 * time.Second
)

// Poll has 2 or 60 seats. Seat 0 opens it against the room's clock. In each of two rounds every seat may then
// say "yes" during a wait, which the last to do so ends, and a second wait follows in which nobody may move.
var Poll = games.Define(games.Def[string, PollView]{
	ID: "poll", Title: "Poll",
	Seats: func(games.Options) []int { return []int{2, 60} },
	New: func(setup games.Setup, _ *games.Rand) games.State[string, PollView] {
		return &poll{PollView{Votes: make([]int, setup.Seats)}, []int{0}}
	},
})

// PollView has the stage, which is 0 for the opening, 1 and 3 for the rounds and 5 at the end, and each seat's votes.
type PollView struct {
	Stage int   `json:"stage"`
	Votes []int `json:"votes"`
}

type poll struct {
	PollView
	toVote []int
}

func (p *poll) Turn() []int                { return p.toVote }
func (*poll) Moves(int) []string           { return []string{"yes"} }
func (p *poll) View(games.Viewer) PollView { return p.PollView }
func (p *poll) Results() []games.Result {
	return slices.Repeat([]games.Result{games.Draw}, len(p.Votes))
}

func (p *poll) Apply(seat int, _ string, rng *games.Rand) {
	p.Votes[seat] += min(p.Stage, 1)
	p.toVote = slices.DeleteFunc(p.toVote, func(other int) bool { return other == seat })
	if len(p.toVote) == 0 {
		p.Elapse(rng)
	}
}

func (p *poll) Wait() games.Wait {
	return games.Wait{Length: []time.Duration{0, PollWait, PollRest, PollWait, PollRest, 0}[p.Stage]}
}

func (p *poll) Elapse(*games.Rand) {
	p.Stage, p.toVote = p.Stage+1, nil
	if p.Wait().Length == PollWait {
		for seat := range p.Votes {
			p.toVote = append(p.toVote, seat)
		}
	}
}
