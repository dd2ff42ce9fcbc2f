package games

// Imaginer takes a seat's view once, as a search does, and gives a function that imagines an adapter from it. It is nil without Imagine.
func (a *adapter[M, V]) Imaginer(seat int) func(*Rand) any {
	if a.def.Imagine == nil {
		return nil
	}
	view := a.state.View(Viewer{Seat: seat})
	return func(rng *Rand) any { return &adapter[M, V]{state: a.def.Imagine(view, seat, rng), def: a.def} }
}
