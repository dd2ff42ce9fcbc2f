package games

import "time"

// Export is a file that other programs read, made from a finished match.
type Export[V any] struct {
	// Extension ends the file's name, such as "pgn".
	Extension string
	// MediaType is the file's Content-Type.
	MediaType string
	// Write makes the file from a spectator's last view.
	Write func(view V, story Story) []byte
}

// Story is what a finished match's view does not tell.
type Story struct {
	// Match is its id.
	Match string
	// Names has each seat's player. They are users' text.
	Names []string
	Ended time.Time
	// Clock is the room's, if that was a bank or days.
	Clock Clock
	// Left has the mover's bank after each move that was not taken back. It is empty with no bank.
	Left []time.Duration

	Results []Result
	// Reason is "played", "resigned", "timeout", "agreed" or "abandoned".
	Reason string
	// Ending is an [Ender]'s word.
	Ending string
}
