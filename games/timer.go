package games

import "time"

// Timer is a [State] with steps that are no seat's, such as the end of the time for a question.
// While it waits, Turn may be empty and the match still goes on, and no seat's clock runs.
type Timer interface {
	// Wait gives the wait at hand, or the zero Wait if there is none.
	Wait() Wait
	// Elapse takes the step that the wait was for.
	Elapse(rng *Rand)
}

// Wait is a time after which a match goes on by itself. It starts afresh after Elapse, and whenever
// a move changes either field. A move that changes neither leaves it running.
type Wait struct {
	// Length is at most an hour.
	Length time.Duration
	// Stage tells a wait from the one before, if that may be as long.
	Stage int
}
