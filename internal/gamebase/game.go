// Package gamebase has what package games and package engine both need, and a game's author does not.
//
// A games.Game and a games.Rand are types of this package under another name. So they have no exported
// fields and none of these methods, and yet the engine can convert them and look inside.
package gamebase

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// The reasons why a game refuses a move.
var (
	ErrNotYourTurn = errors.New("it is not that seat's turn")
	ErrIllegalMove = errors.New("that is not a legal move")
)

// Game carries a game's definition from games.Define to the engine.
type Game struct {
	definition any
	once       sync.Once
	prepared   any
}

// NewGame wraps a definition.
func NewGame(definition any) *Game { return &Game{definition: definition} }

// Definition gives what [NewGame] was given.
func (g *Game) Definition() any { return g.definition }

// Prepared gives what prepare makes of the definition. It calls prepare only the first time.
func (g *Game) Prepared(prepare func(definition any) any) any {
	g.once.Do(func() { g.prepared = prepare(g.definition) })
	return g.prepared
}

// CheckSeats checks the numbers of seats that a game gives for these options.
func CheckSeats(options map[string]any, seats []int) error {
	if len(seats) == 0 || slices.Min(seats) < 1 {
		return fmt.Errorf("with the options %v it needs at least one seat", options)
	}
	return nil
}
