package games

// State is one match of a game whose moves are M and whose views are V. Both
// travel as encoding/json writes them.
//
// A State is pure: it reads no clock, does no I/O and has no randomness but
// rng, so the same moves always give the same match. Only Apply changes it, and the steps of its powers.
type State[M, V any] interface {
	// Turn lists the seats that may move now, and none once the match is over, or while a [Timer] waits for no seat.
	Turn() []int
	// Moves lists what a seat in Turn may do.
	Moves(seat int) []M
	// Apply makes a move. It is only ever called with a legal one.
	Apply(seat int, move M, rng *Rand)
	// View is all that the viewer may know, and the only way out of a game.
	View(viewer Viewer) V
	// Results has one entry for each seat. It is called once Turn is empty.
	Results() []Result
}

// Spectator is the seat of a [Viewer] who has none.
const Spectator = -1

// Viewer is whom a view is for.
type Viewer struct {
	// Seat is the viewer's seat, or [Spectator].
	Seat int
	// Over is true once the match has ended, by its rules or by a forfeit.
	Over bool
}

// Result is how a match ended for one seat.
type Result string

// The results of a match.
const (
	Won  Result = "won"
	Lost Result = "lost"
	Draw Result = "draw"
)

// Compare gives the result for a score against another, where the higher wins.
func Compare(score, other int) Result {
	switch {
	case score > other:
		return Won
	case score < other:
		return Lost
	}
	return Draw
}
