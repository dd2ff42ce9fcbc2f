// Package protocol has the messages that pass between the server and its
// clients, and reads what clients send. docs/protocol.md is the contract.
package protocol

import "encoding/json"

// Version is the version of the protocol.
const Version = 1

// MaxMessage is the size in bytes of the largest message that a client may send.
const MaxMessage = 8 << 10

// Player is a person, or the computer in a seat.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

// Reply answers a request with ok, pong or an error.
type Reply struct {
	Type string  `json:"type"`
	ID   *string `json:"id,omitempty"`
	*Error
}

// Welcome answers hello.
type Welcome struct {
	Reply
	Protocol int      `json:"protocol"`
	Player   Player   `json:"player"`
	Token    string   `json:"token,omitempty"`
	Rooms    []string `json:"rooms"`
	LANURL   string   `json:"lan_url,omitempty"`
	Build    string   `json:"build"`
	// Chat is the most that any room allows, unless that is everything.
	Chat string `json:"chat,omitempty"`
	// Features has a word for each addition to the protocol that this server has.
	Features []string `json:"features"`
}

// Linked answers link.
type Linked struct {
	Type string  `json:"type"`
	ID   *string `json:"id,omitempty"`
	Code string  `json:"code"`
}

// Left tells a connection that it is out of a room.
type Left struct {
	Type   string `json:"type"`
	Room   string `json:"room"`
	Reason string `json:"reason"`
}

// Chat is one line said in a room.
type Chat struct {
	Type string `json:"type"`
	Room string `json:"room"`
	From Player `json:"from"`
	Seat *int   `json:"seat"`
	Text string `json:"text"`
	Line string `json:"line"`
}

// Places lists the rooms where a player sits or is the host.
type Places struct {
	Type   string  `json:"type"`
	Places []Place `json:"places"`
}

// Place is one of those rooms.
type Place struct {
	Room     string          `json:"room"`
	Game     string          `json:"game"`
	Options  json.RawMessage `json:"options"`
	Phase    string          `json:"phase"`
	Match    string          `json:"match,omitempty"`
	YourTurn bool            `json:"your_turn"`
	ClockMS  int64           `json:"clock_ms"`
	Host     bool            `json:"host"`
	Seated   bool            `json:"seated"`
	// Attended is true while the player has the room open. The rest may then be out of date.
	Attended bool     `json:"attended"`
	With     []Player `json:"with"`
	Result   string   `json:"result,omitempty"`
	Out      string   `json:"out,omitempty"`
}

// Lobby says who is online and what there is to join.
type Lobby struct {
	Type    string         `json:"type"`
	Online  int            `json:"online"`
	Players []Player       `json:"players"`
	Queues  map[string]int `json:"queues"`
	Waiting []Waiting      `json:"waiting"`
	Rooms   []*Listing     `json:"rooms"`
}

// Waiting counts the players in the queue for one game, its options and its clock.
type Waiting struct {
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options"`
	Clock   json.RawMessage `json:"clock,omitempty"`
	Count   int             `json:"count"`
}

// Listing is a public room in the lobby.
type Listing struct {
	Room       string          `json:"room"`
	Seq        int64           `json:"seq,omitempty"` // only between nodes
	Game       string          `json:"game"`
	Options    json.RawMessage `json:"options"`
	Phase      string          `json:"phase"`
	Seats      json.RawMessage `json:"seats"`
	Spectators int             `json:"spectators"`
	// Open is true when a newcomer could take a seat.
	Open bool `json:"open"`
}

// Ending is the end of a match, as the log and the metrics tell of it.
type Ending struct {
	Room, Match, Game, Reason string
	// Offline has the ids of the seated players who had no connection in the room.
	Offline []string
}

// Reasons lists how a match can end.
var Reasons = []string{"played", "resigned", "timeout", "agreed", "abandoned"}

// Encode gives the JSON of a message, or of anything else that cannot fail to encode.
func Encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}
