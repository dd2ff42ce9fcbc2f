// Package treasure is a hunt on nine squares that hide a treasure and a bomb.
package treasure

import (
	"embed"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Treasure Hunt, for one seat or two. A move is the square to dig.
var Game = games.Define(games.Def[int, view]{
	ID:        "treasure",
	Title:     "Treasure Hunt",
	Icon:      "🗺️",
	Summary:   "Nine squares hide a treasure, a bomb and seven trees. Find the treasure in five digs.",
	Seats:     func(games.Options) []int { return []int{1, 2} },
	SoloLabel: "Play solo",
	New:       start,
	Board:     board,
})

const (
	squares = 9
	guesses = 5
)

type find string

const (
	undug    find = "?"
	tree     find = "tree"
	treasure find = "treasure"
	bomb     find = "bomb"
)

type view struct {
	Guesses int           `json:"guesses"`
	Board   [squares]find `json:"board"`
}

type match struct {
	seats          int
	treasure, bomb int

	board   [squares]find
	guesses int
	digger  int
	results []games.Result
}

func start(setup games.Setup, rng *games.Rand) games.State[int, view] {
	m := &match{seats: setup.Seats, guesses: guesses}
	m.treasure = rng.IntN(squares)
	m.bomb = rng.IntN(squares - 1)
	if m.bomb >= m.treasure {
		m.bomb++
	}
	for square := range m.board {
		m.board[square] = undug
	}
	return m
}

func (m *match) Turn() []int {
	if m.results != nil {
		return nil
	}
	return []int{m.digger}
}

func (m *match) Moves(int) (left []int) {
	for square, found := range m.board {
		if found == undug {
			left = append(left, square)
		}
	}
	return left
}

func (m *match) Apply(_, square int, _ *games.Rand) {
	switch square {
	case m.treasure:
		m.end(games.Won, games.Lost)
	case m.bomb:
		m.end(games.Lost, games.Won)
	default:
		m.digTree(square)
	}
}

func (m *match) digTree(square int) {
	m.board[square] = tree
	m.guesses--
	switch {
	case m.guesses > 0:
		m.digger = (m.digger + 1) % m.seats
	case m.seats == 1:
		m.end(games.Lost, games.Lost)
	default:
		m.end(games.Draw, games.Draw)
	}
}

func (m *match) end(digger, other games.Result) {
	m.results = []games.Result{other, other}[:m.seats]
	m.results[m.digger] = digger
}

func (m *match) View(viewer games.Viewer) view {
	v := view{Guesses: m.guesses, Board: m.board}
	if viewer.Over {
		v.Board[m.treasure], v.Board[m.bomb] = treasure, bomb
	}
	return v
}

func (m *match) Hidden(viewer games.Viewer) []any {
	if viewer.Over {
		return nil
	}
	return []any{&m.treasure, &m.bomb}
}

func (m *match) Results() []games.Result { return m.results }
