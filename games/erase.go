package games

import (
	"encoding/json"
	"slices"
)

// rules is a State with its types erased.
type rules interface {
	Turn() []int
	Results() []Result

	state() any
	moves(seat int) any
	view(viewer Viewer) any
	banner() string
	// parse gives the M that the JSON stands for, if the seat may make that move.
	parse(seat int, move json.RawMessage) (parsed any, legal bool)
	apply(seat int, move any, rng *Rand)
	choose(seat int, rng *Rand) any
}

type typed[M comparable, V any] struct {
	State[M, V]
	def *Def[M, V]
}

func newTyped[M comparable, V any](def *Def[M, V], state State[M, V]) rules {
	return &typed[M, V]{state, def}
}

func (t *typed[M, V]) state() any             { return t.State }
func (t *typed[M, V]) moves(seat int) any     { return t.Moves(seat) }
func (t *typed[M, V]) view(viewer Viewer) any { return t.View(viewer) }

func (t *typed[M, V]) apply(seat int, move any, rng *Rand) { t.Apply(seat, move.(M), rng) }

func (t *typed[M, V]) banner() string {
	if t.def.Banner == nil {
		return "Make your moves"
	}
	return t.def.Banner(t.View(Viewer{Seat: Spectator}))
}

func (t *typed[M, V]) parse(seat int, data json.RawMessage) (any, bool) {
	var move *M // null leaves it nil, rather than passing for the zero M
	if json.Unmarshal(data, &move) != nil || move == nil {
		return nil, false
	}
	if judge, ok := t.State.(Judge[M]); ok {
		return *move, judge.Legal(seat, *move)
	}
	return *move, slices.Contains(t.Moves(seat), *move)
}

func (t *typed[M, V]) choose(seat int, rng *Rand) any {
	moves := t.Moves(seat)
	if t.def.Computer == nil {
		return moves[rng.IntN(len(moves))]
	}
	return t.def.Computer(t.View(Viewer{Seat: seat}), seat, moves, rng)
}
