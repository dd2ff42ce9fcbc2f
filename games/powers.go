package games

import "time"

// A simple game needs none of these. Each is one more thing that a [State] may do.

// Forfeiter is a [State] that plays on when a seat resigns or runs out of time.
// In any other game a forfeit ends the match, and the remaining seats, or teams, win.
type Forfeiter interface {
	// Forfeit takes a seat out of the match. Its result is [Lost].
	Forfeit(seat int, rng *Rand)
	// Out reports whether a seat has already lost, and so cannot forfeit.
	Out(seat int) bool
}

// Warner is a [Forfeiter] that cannot play on without some seats, so that the page can warn before one of them forfeits.
type Warner interface {
	// Vital reports whether a forfeit by this seat would end the match, and lose it for the seat's team. Every viewer is told.
	Vital(seat int) bool
}

// Judge is a [State] with too many moves to list. Its Moves, and its Asides,
// give only some, at least one, for the computer and the tests to choose from.
type Judge[M any] interface {
	// Legal reports whether a seat that is in Turn, or has asides, may make the move.
	Legal(seat int, move M) bool
}

// Concealer is a [State] that declares its secrets, so that package gametest
// can check that nothing a viewer is sent depends on them.
type Concealer interface {
	// Hidden gives a pointer to each part of the state that the viewer may not know now.
	Hidden(viewer Viewer) []any
}

// Explainer is a [State] that tells a player why a move is illegal.
type Explainer[M any] interface {
	// Why gives the reason, from what the seat may know, or nothing. The move may be any value of M.
	Why(seat int, move M) string
}

// Quoter is a [State] whose moves have text that players type, such as a clue.
type Quoter interface {
	// Typed gives what a seat has typed, oldest first. Only the server's owner sees it, in a report about the seat's player.
	Typed(seat int) []string
}

// Ender is a [State] with a word for how its rules ended the match.
type Ender interface {
	// Ending is called once Turn is empty. It gives a word such as "checkmate", or nothing.
	Ending() string
}

// Scorer is a [State] that keeps score.
type Scorer interface {
	// Scores has one entry for each seat. It is called once the match is over, which may be before Turn is empty.
	Scores() []Score
}

// Score is where a seat stands at the end.
type Score struct {
	Points int
	// Rank is lowest for the best. A [Scorer] may use any numbers, such as the
	// points or their negatives; the server renumbers them 1, 2, 2, 4.
	Rank int
}

// Asider is a [State] with moves out of turn. They reach Apply like any other.
type Asider[M any] interface {
	// Asides lists what a seat that is not in Turn may do.
	Asides(seat int) []M
}

// Defaulter is a [State] that moves for a seat that runs out of time.
type Defaulter[M any] interface {
	// Default gives a legal move for a seat in Turn, or false if the seat is to forfeit.
	Default(seat int) (move M, ok bool)
}

// Pacer is a [State] whose decisions are not all equally long.
type Pacer interface {
	// Limit gives the time for this decision, in a room with this clock for each. Banks and days ignore it.
	Limit(clock time.Duration) time.Duration
}

// TimeJudge is a [State] in which running out of time need not lose.
type TimeJudge interface {
	// DrawnOnTime reports whether the match is drawn if this seat runs out of time now.
	DrawnOnTime(seat int) bool
}

// Cloner is a [State] that can be copied, so that a takeback need not play the match again from its start.
type Cloner[M, V any] interface {
	// Clone gives an equal state. No move in either of the two may change the other.
	Clone() State[M, V]
}

// Checker is a [State] with an invariant of its own, such as that no chip is lost.
type Checker interface {
	// Check says what is wrong with the state. Package gametest calls it after each step, and the server never does.
	Check() error
}
