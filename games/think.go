package games

import (
	"time"
)

// Turn is what Think, in a [Def], has to go on.
type Turn[M, V any] struct {
	// View and Moves are the seat's own.
	View    V
	Moves   []M
	Seat    int
	Options Options
	// Level is from 1 to the game's Levels.
	Level int
	// Budget is about how long to think: a second, or less when a person's clock is short or the server is busy.
	Budget time.Duration
}
