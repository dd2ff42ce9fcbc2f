// Package dice is a race of five rolls each.
package dice

import (
	"embed"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Dice, for two seats.
var Game = games.Define(games.Def[move, view]{
	ID:      "dice",
	Title:   "Dice",
	Icon:    "🎲",
	Summary: "Take turns to roll, five times each. Every pip counts, and the higher score wins.",
	New:     start,
	Board:   board,
})

const (
	faces     = 6
	rollsEach = 5
)

type move string

const roll move = "roll"

type view struct {
	Rolls  [2][]int `json:"rolls"`
	Scores [2]int   `json:"scores"`
}

type match struct {
	rolls  [2][]int
	scores [2]int
}

func start(games.Setup, *games.Rand) games.State[move, view] {
	return &match{rolls: [2][]int{make([]int, 0, rollsEach), make([]int, 0, rollsEach)}}
}

func (m *match) Turn() []int {
	switch {
	case len(m.rolls[1]) == rollsEach:
		return nil
	case len(m.rolls[1]) < len(m.rolls[0]):
		return []int{1}
	}
	return []int{0}
}

func (m *match) Moves(int) []move { return []move{roll} }

func (m *match) Apply(seat int, _ move, rng *games.Rand) {
	pips := rng.IntN(faces) + 1
	m.rolls[seat] = append(m.rolls[seat], pips)
	m.scores[seat] += pips
}

func (m *match) View(games.Viewer) view { return view{Rolls: m.rolls, Scores: m.scores} }

func (m *match) Results() []games.Result {
	return []games.Result{games.Compare(m.scores[0], m.scores[1]), games.Compare(m.scores[1], m.scores[0])}
}
