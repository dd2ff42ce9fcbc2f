package table

// Typed gives what a seat has typed in its moves of the running or last match, which there must be.
func (t *Table) Typed(seat int) []string { return t.play.Typed(seat) }
