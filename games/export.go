package games

import (
	"encoding/json"
	"time"
)

// Export is a file that other programs read, made from a finished match.
type Export[V any] struct {
	// Extension ends the file's name, such as "pgn".
	Extension string
	// MediaType is the file's Content-Type.
	MediaType string
	// Write makes the file from a spectator's last view.
	Write func(view V, story Story) []byte
}

// Story is what a finished match's view does not tell. What is not known is left empty.
type Story struct {
	// Match is its id, and Link the address of its replay.
	Match, Link string
	Options     Options
	// Began and Ended are in UTC.
	Began, Ended time.Time
	// Tournament is the name of the match's tournament, which is users' text. Round counts from 1.
	Tournament string
	Round      int

	// Names has each seat's player. They are users' text.
	Names []string
	// Bots has the computer's seats, and Level its strength in a game with levels.
	Bots  []int
	Level int
	// Rated is true of a match that counts for ratings. Ratings has them by seat, once the match has counted.
	Rated   bool
	Ratings []RatingChange

	// Clock is the room's.
	Clock Clock
	// Moves has each move that was not taken back.
	Moves []StoryMove
	// Left has the mover's bank after each of the Moves. It is empty with no bank.
	Left []time.Duration

	Results []Result
	// Reason is "played", "resigned", "removed", "timeout", "agreed", "aborted" or "abandoned".
	Reason string
	// Out has, for each seat, how it forfeited: "resigned", "removed", "timeout", or "" if it did not.
	Out []string
	// Ending is an [Ender]'s word.
	Ending string
	// Teams, Points and Ranks are by seat, in a game that has them.
	Teams, Points, Ranks []int
}

// RatingChange is what a match did to a player's rating. It is zero for a player who has been erased.
type RatingChange struct{ Before, After float64 }

// StoryMove is one move of a finished match.
type StoryMove struct {
	Seat int
	Move json.RawMessage
	// Auto marks a move that the clock or a stand-in made for a person.
	Auto bool
}
