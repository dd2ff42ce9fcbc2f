package engine

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parlor/parlor/games"
)

// Package games implements both of these interfaces, in adapter.go.

// definition is a [games.Def] without its type parameters.
type definition interface {
	// Untyped has the fields that depend on neither the moves' type nor the views'.
	Untyped() games.Def[any, any]
	Thinks() bool
	// Combinations has the options of each of [Info.Variants].
	Combinations() []games.Options
	// Start gives the rules of a new match.
	Start(setup games.Setup, rng *games.Rand) any
}

// rules is a [games.State] without its type parameters.
type rules interface {
	// State gives the game's own value, to be asked for its powers.
	State() any
	// Clone gives rules, or nil for a state that is not a [games.Cloner].
	Clone() any
	// Imaginer gives a function that makes rules from a seat's present view, or nil in a game with no Imagine.
	Imaginer(seat int) func(*games.Rand) any
	Turn() []int
	Results() []games.Result
	Moves(seat int) any
	// Asides is nil if there are none.
	Asides(seat int) any
	View(viewer games.Viewer) any
	// Banner is empty if the game has no words of its own for this turn.
	Banner(turn []int) string
	// Parse gives the move that the JSON stands for, if the seat may make that move.
	Parse(seat int, move json.RawMessage, inTurn bool) (parsed any, err error)
	Apply(seat int, move any, rng *games.Rand)
	HasDefaults() bool
	Default(seat int) (move any, ok bool)
	Choose(seat int, rng *games.Rand) any
	Think(ctx context.Context, seat int, options games.Options, level int, budget time.Duration) (any, error)
	Export(story games.Story) (file []byte, mediaType string)
}
