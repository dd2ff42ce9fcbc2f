package engine

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/gamebase"
)

// What is here is for package gametest. The server calls none of it.

// State gives the game's own value, to be asked for its powers.
func (m *Match) State() any { return m.rules.State() }

// Hidden gives what a [games.Concealer] keeps from a seat or a [games.Spectator]. In a sealed game, the end of a match frees no secret.
func (m *Match) Hidden(seat int) []any {
	if c, ok := m.rules.State().(games.Concealer); ok {
		return c.Hidden(games.Viewer{Seat: seat, Over: m.Over() && !m.game.info.Sealed})
	}
	return nil
}

// Invariant gives what a [games.Checker] finds wrong with its state.
func (m *Match) Invariant() error {
	if checker, ok := m.rules.State().(games.Checker); ok {
		return checker.Check()
	}
	return nil
}

// Imaginer gives a function that imagines a match from what a seat sees now, or nil in a game with no Imagine.
func (m *Match) Imaginer(seat int) func(seed [32]byte) *Match {
	imagine := m.rules.Imaginer(seat)
	if imagine == nil {
		return nil
	}
	return func(seed [32]byte) *Match {
		world := &Match{game: m.game, deal: m.deal, rng: gamebase.NewStream(seed, "imagined", nil), forfeited: slices.Clone(m.forfeited)}
		world.rules = imagine((*games.Rand)(world.rng)).(rules)
		world.refreshTurn()
		return world
	}
}
