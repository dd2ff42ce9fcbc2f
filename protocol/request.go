// Package protocol has the types of what passes between a Parlor server and its clients.
// docs/protocol.md says what each field means, and package client does the talking.
package protocol

// Request is any message from a client. Each type of request reads only its own fields.
type Request struct {
	Type string `json:"type"`
	ID   string `json:"id,omitzero"`

	// For hello. An organize has a Name too.
	Name  string `json:"name,omitzero"`
	Token string `json:"token,omitzero"`
	Auth  string `json:"auth,omitzero"`
	Link  string `json:"link,omitzero"`

	// For queue, create and organize.
	Game      string `json:"game,omitzero"`
	Options   any    `json:"options,omitzero"` // a map or a struct
	Clock     *int   `json:"clock,omitzero"`   // 0 is no clock, and nil the default
	Bank      int    `json:"bank,omitzero"`
	Increment int    `json:"increment,omitzero"`
	Days      int    `json:"days,omitzero"`
	Replace   bool   `json:"replace,omitzero"`
	// Seats is a number for create. For arrange it is a list, with a player's id, "bot" or nil for each seat.
	Seats  any    `json:"seats,omitzero"`
	Bots   int    `json:"bots,omitzero"`
	Level  int    `json:"level,omitzero"`
	Public bool   `json:"public,omitzero"`
	Sit    *bool  `json:"sit,omitzero"`
	Host   bool   `json:"host,omitzero"`
	Chat   string `json:"chat,omitzero"` // for settle too

	// For the requests about a room and who is in it.
	Room   string `json:"room,omitzero"`
	Seat   *int   `json:"seat,omitzero"`
	Past   bool   `json:"past,omitzero"`
	Player string `json:"player,omitzero"` // for withdraw too
	Bar    bool   `json:"bar,omitzero"`
	Locked *bool  `json:"locked,omitzero"`
	Text   string `json:"text,omitzero"`

	// For ready, move and offer.
	Salt   string `json:"salt,omitzero"`
	Commit string `json:"commit,omitzero"`
	N      int    `json:"n"`
	Move   any    `json:"move,omitzero"`
	Kind   string `json:"kind,omitzero"`

	// On, if it points to false, turns an offer, a lobby or a follow into its opposite.
	On      *bool `json:"on,omitzero"`
	Places  bool  `json:"places,omitzero"`
	Changes bool  `json:"changes,omitzero"`

	// For tournaments.
	Tournament string `json:"tournament,omitzero"`
	Format     string `json:"format,omitzero"`
	Rounds     int    `json:"rounds,omitzero"`
	Wait       int    `json:"wait,omitzero"`
}
