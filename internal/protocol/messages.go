// Package protocol has the messages that pass between the server and its
// clients, and reads what clients send. docs/protocol.md is the contract.
package protocol

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	wire "github.com/parlor/parlor/protocol"
)

// Version is the version of the protocol.
const Version = 1

// The sizes in bytes of the largest messages that a client may send. See [MayBeLong].
const (
	MaxMessage     = 8 << 10
	MaxLongMessage = 64 << 10
)

// MayBeLong reports whether a message is of a type that can have typed options.
func MayBeLong(message []byte) bool { return HasOptions(gjson.GetBytes(message, "type").Str) }

// HasOptions reports whether a type of request can have typed options.
func HasOptions(kind string) bool { return kind == "create" || kind == "organize" || kind == "amend" }

// The server sends these just as clients read them.
type (
	Player   = wire.Player
	OK       = wire.OK
	Welcome  = wire.Welcome
	Renamed  = wire.Renamed
	Linked   = wire.Linked
	Site     = wire.Site
	Erased   = wire.Erased
	Left     = wire.Left
	Chat     = wire.Chat
	Places   = wire.Places
	Place    = wire.Place
	Invite   = wire.Invite
	Waiting  = wire.Waiting
	Standing = wire.Standing

	LastPairing       = wire.LastPairing
	TournamentListing = wire.TournamentListing
)

// Reply answers a request with ok, pong or an error.
type Reply struct {
	Type string  `json:"type"`
	ID   *string `json:"id,omitempty"`
	*Error
}

// Lobby says who is online and what there is to join.
type Lobby struct {
	Type    string         `json:"type"`
	Online  int            `json:"online"`
	Players []Player       `json:"players"`
	Queues  map[string]int `json:"queues"`
	Waiting []Waiting      `json:"waiting"`
	Rooms   []*Listing     `json:"rooms"`

	Tournaments []TournamentListing `json:"tournaments"`
}

// Listing is a public room as nodes tell each other of it. Its seats stay encoded on their way to the lobby.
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
var Reasons = []string{"played", "resigned", "removed", "timeout", "agreed", "abandoned", "aborted"}

// Encode gives the JSON of a message, or of anything else that cannot fail to encode.
func Encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}
