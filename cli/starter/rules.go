package main

import (
	"embed"
	"time"

	"github.com/parlor/parlor/games"
)

//go:embed board.js board.css lang
var board embed.FS

var game = games.Define(games.Def[move, view]{
	ID:      "my-game",
	Title:   "My Game",
	Icon:    "🐷",
	Summary: "Roll as often as you dare, then hold to score the pot. A 1 loses the pot. The first to 30 wins.",
	New:     func(games.Setup, *games.Rand) games.State[move, view] { return &match{} },
	Imagine: imagine,
	Pause:   600 * time.Millisecond, // the least that the computer takes, so that a person can follow
	Board:   board,
})

const goal = 30

type move string

const (
	roll move = "roll"
	hold move = "hold"
)

// view is what board.js is given.
type view struct {
	Goal   int    `json:"goal"`
	Scores [2]int `json:"scores"`
	Pot    int    `json:"pot"`
	// Die is the last roll, or 0 after a hold.
	Die int `json:"die"`
}

// match is rebuilt by playing its moves again, so only Apply may change it.
type match struct {
	scores         [2]int
	seat, pot, die int
}

// Turn lists the seats that may move, and none once the match is over.
func (m *match) Turn() []int {
	if max(m.scores[0], m.scores[1]) >= goal {
		return nil
	}
	return []int{m.seat}
}

// Moves lists what a seat may do on its turn.
func (m *match) Moves(int) []move {
	if m.pot == 0 {
		return []move{roll}
	}
	return []move{roll, hold}
}

// Apply is only given legal moves. All chance must come from rng.
func (m *match) Apply(seat int, mv move, rng *games.Rand) {
	if mv == hold {
		m.scores[seat] += m.pot
		m.die = 0
		m.pass()
		return
	}
	m.die = rng.IntN(6) + 1
	m.pot += m.die
	if m.die == 1 {
		m.pass()
	}
}

func (m *match) pass() { m.seat, m.pot = 1-m.seat, 0 }

// View is all that a viewer may know. This game has no secrets.
func (m *match) View(games.Viewer) view {
	return view{Goal: goal, Scores: m.scores, Pot: m.pot, Die: m.die}
}

// imagine makes a match from the view of the seat that is to move. The computer finds its moves by playing such matches out.
// A game with secrets draws from rng whatever the view leaves out.
func imagine(v view, seat int, _ *games.Rand) games.State[move, view] {
	return &match{scores: v.Scores, seat: seat, pot: v.Pot, die: v.Die}
}

// Results has one for each seat.
func (m *match) Results() []games.Result {
	if m.scores[0] >= goal {
		return []games.Result{games.Won, games.Lost}
	}
	return []games.Result{games.Lost, games.Won}
}
