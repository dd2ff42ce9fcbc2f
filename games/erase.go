package games

import (
	"context"
	"encoding/json"
	"time"
)

// rules is a State with its types erased.
type rules interface {
	Turn() []int
	Results() []Result

	state() any
	// clone is nil for a state that is not a [Cloner].
	clone() rules
	moves(seat int) any
	// asides is nil if there are none.
	asides(seat int) any
	view(viewer Viewer) any
	// banner is empty if the game has no words of its own for this turn.
	banner(turn []int) string
	// parse gives the M that the JSON stands for, if the seat may make that move.
	parse(seat int, move json.RawMessage, inTurn bool) (parsed any, err error)
	apply(seat int, move any, rng *Rand)
	hasDefaults() bool
	defaultMove(seat int) (move any, ok bool)
	choose(seat int, rng *Rand) any
	think(ctx context.Context, seat int, options Options, level int, budget time.Duration) (any, error)
	export(story Story) (file []byte, mediaType string)
}

type typed[M, V any] struct {
	State[M, V]
	def *Def[M, V]
}

func (t *typed[M, V]) state() any             { return t.State }
func (t *typed[M, V]) moves(seat int) any     { return t.Moves(seat) }
func (t *typed[M, V]) view(viewer Viewer) any { return t.View(viewer) }

func (t *typed[M, V]) apply(seat int, move any, rng *Rand) { t.Apply(seat, move.(M), rng) }

func (t *typed[M, V]) clone() rules {
	if cloner, ok := t.State.(Cloner[M, V]); ok {
		return &typed[M, V]{cloner.Clone(), t.def}
	}
	return nil
}

func (t *typed[M, V]) asides(seat int) any {
	if asider, ok := t.State.(Asider[M]); ok {
		if asides := asider.Asides(seat); len(asides) > 0 {
			return asides
		}
	}
	return nil
}

func (t *typed[M, V]) banner(turn []int) string {
	if t.def.TurnBanner != nil {
		if words := t.def.TurnBanner(t.View(Viewer{Seat: Spectator}), turn); words != "" {
			return words
		}
	}
	switch {
	case len(turn) == 1:
		return ""
	case t.def.Banner == nil:
		return "Make your moves"
	}
	return t.def.Banner(t.View(Viewer{Seat: Spectator}))
}

func (t *typed[M, V]) hasDefaults() bool {
	_, has := t.State.(Defaulter[M])
	return has
}

func (t *typed[M, V]) defaultMove(seat int) (any, bool) {
	if defaulter, ok := t.State.(Defaulter[M]); ok {
		return defaulter.Default(seat)
	}
	return nil, false
}

func (t *typed[M, V]) choose(seat int, rng *Rand) any {
	moves := t.Moves(seat)
	if t.def.Computer == nil {
		return moves[rng.IntN(len(moves))]
	}
	return t.def.Computer(t.View(Viewer{Seat: seat}), seat, moves, rng)
}

func (t *typed[M, V]) think(ctx context.Context, seat int, options Options, level int, budget time.Duration) (any, error) {
	return t.def.Think(ctx, Turn[M, V]{t.View(Viewer{Seat: seat}), t.Moves(seat), seat, options, level, budget})
}

func (t *typed[M, V]) export(story Story) (file []byte, mediaType string) {
	if e := t.def.Export; e != nil {
		return e.Write(t.View(Viewer{Seat: Spectator, Over: true}), story), e.MediaType
	}
	return nil, ""
}
