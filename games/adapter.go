package games

import (
	"context"
	"reflect"
	"time"
)

// The engine runs every game through the same two interfaces, which have no type parameters.
// The types here implement them: see definition and rules in internal/engine.

// definition is a checked [Def].
type definition[M, V any] struct {
	def          Def[M, V]
	combinations []Options
}

// untyped is what one game must know of another.
type untyped interface{ Untyped() Def[any, any] }

// Untyped gives the fields that do not depend on M and V, and the Export without its Write.
func (d *definition[M, V]) Untyped() (def Def[any, any]) {
	from, to := reflect.ValueOf(d.def), reflect.ValueOf(&def).Elem()
	for i := range from.NumField() {
		if from.Field(i).Type() == to.Field(i).Type() {
			to.Field(i).Set(from.Field(i))
		}
	}
	if export := d.def.Export; export != nil {
		def.Export = &Export[any]{Extension: export.Extension, MediaType: export.MediaType}
	}
	return def
}

func (d *definition[M, V]) Thinks() bool            { return d.def.Think != nil }
func (d *definition[M, V]) Combinations() []Options { return d.combinations }

func (d *definition[M, V]) Start(setup Setup, rng *Rand) any {
	return &adapter[M, V]{d.def.New(setup, rng), &d.def}
}

// adapter is a [State] whose moves and views are of type any.
type adapter[M, V any] struct {
	state State[M, V]
	def   *Def[M, V]
}

func (a *adapter[M, V]) State() any             { return a.state }
func (a *adapter[M, V]) Turn() []int            { return a.state.Turn() }
func (a *adapter[M, V]) Results() []Result      { return a.state.Results() }
func (a *adapter[M, V]) Moves(seat int) any     { return a.state.Moves(seat) }
func (a *adapter[M, V]) View(viewer Viewer) any { return a.state.View(viewer) }

func (a *adapter[M, V]) Apply(seat int, move any, rng *Rand) { a.state.Apply(seat, move.(M), rng) }

func (a *adapter[M, V]) Clone() any {
	if cloner, ok := a.state.(Cloner[M, V]); ok {
		return &adapter[M, V]{cloner.Clone(), a.def}
	}
	return nil
}

func (a *adapter[M, V]) Asides(seat int) any {
	if asider, ok := a.state.(Asider[M]); ok {
		if asides := asider.Asides(seat); len(asides) > 0 {
			return asides
		}
	}
	return nil
}

func (a *adapter[M, V]) Banner(turn []int) string {
	if a.def.TurnBanner != nil {
		if words := a.def.TurnBanner(a.state.View(Viewer{Seat: Spectator}), turn); words != "" {
			return words
		}
	}
	switch {
	case len(turn) == 1:
		return ""
	case a.def.Banner == nil && len(turn) == 0:
		return "Please wait"
	case a.def.Banner == nil:
		return "Make your moves"
	}
	return a.def.Banner(a.state.View(Viewer{Seat: Spectator}))
}

func (a *adapter[M, V]) HasDefaults() bool {
	_, has := a.state.(Defaulter[M])
	return has
}

func (a *adapter[M, V]) Default(seat int) (any, bool) {
	if defaulter, ok := a.state.(Defaulter[M]); ok {
		return defaulter.Default(seat)
	}
	return nil, false
}

func (a *adapter[M, V]) Choose(seat int, rng *Rand) any {
	moves := a.state.Moves(seat)
	if a.def.Computer == nil {
		return moves[rng.IntN(len(moves))]
	}
	return a.def.Computer(a.state.View(Viewer{Seat: seat}), seat, moves, rng)
}

func (a *adapter[M, V]) Think(ctx context.Context, seat int, options Options, level int, budget time.Duration) (any, error) {
	return a.def.Think(ctx, Turn[M, V]{a.state.View(Viewer{Seat: seat}), a.state.Moves(seat), seat, options, level, budget})
}

func (a *adapter[M, V]) Export(story Story) (file []byte, mediaType string) {
	if export := a.def.Export; export != nil {
		return export.Write(a.state.View(Viewer{Seat: Spectator, Over: true}), story), export.MediaType
	}
	return nil, ""
}
