// Package reversi is Reversi for Parlor. It has no computer of its own: imagine is all that the search needs.
package reversi

import (
	"embed"
	"math/bits"
	"time"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Reversi. Seat 0 is Black, and a move is a square, from 0 to 63 by rows from the top left.
var Game = games.Define(games.Def[int, view]{
	ID:         "reversi",
	Title:      "Reversi",
	Icon:       "⚫",
	Summary:    "Trap the other side’s discs between yours to turn them over. Whoever has more discs at the end wins.",
	Rotate:     true,
	Rated:      true,
	Clocks:     []games.Clock{{Bank: 300, Increment: 3}, {Bank: 180, Increment: 2}, {Bank: 60}, {Bank: 600}, {Bank: 900, Increment: 10}},
	Offers:     []games.Offer{games.OfferDraw, games.OfferUndo},
	NoChance:   true,
	New:        func(games.Setup, *games.Rand) games.State[int, view] { return start() },
	TurnBanner: banner,
	Imagine:    imagine,
	Pause:      700 * time.Millisecond,
	Board:      board,
})

type view struct {
	// Board has the seat of each square's disc, or null.
	Board [64]*int `json:"board"`
	// Last is the square of the last move, or -1.
	Last int `json:"last"`
	// Passed is true if the last mover is to move again, because the other seat cannot.
	Passed bool `json:"passed"`
}

// A uint64 is a set of squares, with a bit for each.
type match struct {
	discs      [2]uint64
	seat, last int
	passed     bool
}

func start() *match { return &match{discs: [2]uint64{1<<28 | 1<<35, 1<<27 | 1<<36}, last: -1} }

// way is one of the eight steps from a square, with the squares that it reaches without crossing an edge.
type way struct {
	by      int
	reaches uint64
}

const left, right, top, bottom uint64 = 0x0101010101010101, 0x8080808080808080, 0xff, 0xff << 56

var ways = []way{
	{-9, ^(bottom | right)}, {-8, ^bottom}, {-7, ^(bottom | left)}, {-1, ^right},
	{9, ^(top | left)}, {8, ^top}, {7, ^(top | right)}, {1, ^left},
}

func (w way) step(from uint64) uint64 { return bits.RotateLeft64(from, w.by) & w.reaches }

// run gives those of the discs that follow any of the squares without a gap.
func (w way) run(from, discs uint64) (run uint64) {
	for next := w.step(from) & discs; next != 0; next = w.step(next) & discs {
		run |= next
	}
	return run
}

// open gives the squares where a seat may play.
func (m *match) open(seat int) (squares uint64) {
	for _, w := range ways {
		squares |= w.step(w.run(m.discs[seat], m.discs[1-seat]))
	}
	return squares &^ (m.discs[0] | m.discs[1])
}

func (m *match) Turn() []int {
	if m.open(m.seat) == 0 {
		return nil
	}
	return []int{m.seat}
}

func (m *match) Moves(seat int) []int {
	moves := make([]int, 0, 16)
	for open := m.open(seat); open != 0; open &= open - 1 {
		moves = append(moves, bits.TrailingZeros64(open))
	}
	return moves
}

func (m *match) Apply(seat, square int, _ *games.Rand) {
	other, placed := 1-seat, uint64(1)<<square
	for _, w := range ways {
		if run := w.run(placed, m.discs[other]); w.step(run)&m.discs[seat] != 0 {
			m.discs[seat] |= run
			m.discs[other] &^= run
		}
	}
	m.discs[seat] |= placed
	m.seat, m.last, m.passed = other, square, false
	if m.open(other) == 0 {
		m.seat, m.passed = seat, m.open(seat) != 0
	}
}

func (m *match) View(games.Viewer) view {
	v := view{Last: m.last, Passed: m.passed}
	for seat, discs := range m.discs {
		for ; discs != 0; discs &= discs - 1 {
			v.Board[bits.TrailingZeros64(discs)] = &seat
		}
	}
	return v
}

func imagine(v view, seat int, _ *games.Rand) games.State[int, view] {
	m := &match{seat: seat, last: v.Last, passed: v.Passed}
	for square, owner := range v.Board {
		if owner != nil {
			m.discs[*owner] |= 1 << square
		}
	}
	return m
}

func (m *match) Results() []games.Result {
	black, white := bits.OnesCount64(m.discs[0]), bits.OnesCount64(m.discs[1])
	return []games.Result{games.Compare(black, white), games.Compare(white, black)}
}

func banner(v view, turn []int) string {
	if v.Passed {
		return []string{"White must pass. Black moves again", "Black must pass. White moves again"}[turn[0]]
	}
	return []string{"Black to move", "White to move"}[turn[0]]
}
