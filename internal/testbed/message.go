package testbed

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// Fields are the fields of a request, besides its type and id.
type Fields map[string]any

// Message is one message from the server.
type Message struct {
	Type string
	Raw  string
}

// Get gives the field at a gjson path, such as "player.id".
func (m Message) Get(path string) gjson.Result { return gjson.Get(m.Raw, path) }

// Outcome is an error's code, or the type of any other message.
func (m Message) Outcome() string {
	if m.Type == "error" {
		return m.Get("code").Str
	}
	return m.Type
}

// State is a state message. It is declared apart from the server's own types,
// so that a change of the wire format fails the tests.
type State struct {
	Message `json:"-"`

	Room       string
	Seq        int
	Game       string
	Phase      string
	Match      string
	Commit     string
	Seats      []Seat
	Spectators int
	Turn       []int
	Banner     string
	ClockMS    int `json:"clock_ms"`
	You        *You
	View       json.RawMessage
	Results    []string
	Reason     string
}

// Seat has no ID while it is free.
type Seat struct {
	ID, Name           string
	Online, Ready, Bot bool
}

// You is the part of a state that only a seated player gets.
type You struct {
	Seat, N int
	Moves   []json.RawMessage
}

// Waiting reports whether the room has had no match yet.
func (s State) Waiting() bool { return s.Phase == "waiting" }

// Playing reports whether a match is running.
func (s State) Playing() bool { return s.Phase == "playing" }

// Finished reports whether the match is over.
func (s State) Finished() bool { return s.Phase == "finished" }

// MyTurn reports whether the viewer has a move to make.
func (s State) MyTurn() bool { return s.You != nil && len(s.You.Moves) > 0 }
