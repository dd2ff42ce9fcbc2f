package protocol

import "encoding/json"

// Breakage is what ended a room: a panic in its game, or a match that no longer replays.
type Breakage struct {
	Room    string          `json:"room"`
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options"`
	Cause   string          `json:"cause"`
	// Stack is that of a panic.
	Stack string `json:"stack"`
	// Moves are as in a record, and include one that the game broke on while applying it.
	Moves json.RawMessage `json:"moves"`
}
