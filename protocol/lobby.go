package protocol

import "encoding/json"

// Lobby says who is online and what there is to join.
type Lobby struct {
	Type    string         `json:"type"`
	Online  int            `json:"online"`
	Players []Player       `json:"players"`
	Queues  map[string]int `json:"queues"`
	Waiting []Waiting      `json:"waiting"`
	Rooms   []Listing      `json:"rooms"`

	Tournaments []TournamentListing `json:"tournaments"`
}

// LobbyChanges follows a [Lobby] in place of the next, for those who ask for changes. It has the fields
// that differ, and a number in one of their lists stands for the entry that was at that position.
type LobbyChanges struct {
	Type    string                     `json:"type"`
	Changes map[string]json.RawMessage `json:"changes"`
}

// Waiting counts the players in the queue for one game, its options and its clock.
type Waiting struct {
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options" ts:"Options"`
	Clock   json.RawMessage `json:"clock,omitempty" ts:"Clock"`
	Count   int             `json:"count"`
}

// Listing is a public room in the lobby.
type Listing struct {
	Room       string          `json:"room"`
	Game       string          `json:"game"`
	Options    json.RawMessage `json:"options" ts:"Options"`
	Phase      string          `json:"phase" ts:"Phase"`
	Seats      []*Seat         `json:"seats"`
	Spectators int             `json:"spectators"`
	// Open is true when a newcomer could take a seat.
	Open bool `json:"open"`
}

// TournamentListing is a public tournament in the lobby.
type TournamentListing struct {
	Tournament string `json:"tournament"`
	Name       string `json:"name"`
	Game       string `json:"game"`
	Format     string `json:"format" ts:"Format"`
	Phase      string `json:"phase" ts:"TournamentPhase"`
	Entered    int    `json:"entered"`
	Minutes    int    `json:"minutes,omitempty"`
	Starts     int64  `json:"starts,omitempty"`
	Rated      bool   `json:"rated,omitempty"`
}

// Places lists the rooms where a player sits, is the host or is invited.
type Places struct {
	Type   string  `json:"type"`
	Places []Place `json:"places"`
}

// Place is one of those rooms.
type Place struct {
	Room     string          `json:"room"`
	Game     string          `json:"game"`
	Options  json.RawMessage `json:"options" ts:"Options"`
	Phase    string          `json:"phase" ts:"Phase"`
	Match    string          `json:"match,omitempty"`
	YourTurn bool            `json:"your_turn"`
	ClockMS  int64           `json:"clock_ms"`
	Host     bool            `json:"host"`
	Seated   bool            `json:"seated"`
	// Attended is true while the player has the room open. The rest may then be out of date.
	Attended bool     `json:"attended"`
	With     []Player `json:"with"`
	Result   string   `json:"result,omitempty" ts:"Result"`
	Out      string   `json:"out,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Rated    bool     `json:"rated,omitempty"`
	// Abortable is true while giving the match up would abort it.
	Abortable bool `json:"abortable,omitempty"`
	// WaitMS is how long the player has to come to a tournament's room, if it waits for them.
	WaitMS int64 `json:"wait_ms,omitempty"`
	// Invite is whom the player has challenged, as in a [State].
	Invite *Invite `json:"invite,omitempty"`
	// Invited is true of a challenge that waits for the player's answer. From made it, with this Clock.
	Invited bool            `json:"invited,omitempty"`
	From    *Player         `json:"from,omitempty"`
	Clock   json.RawMessage `json:"clock,omitempty" ts:"Clock"`
}
