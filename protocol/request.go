// Package protocol has the types of what passes between a Parlor server and its clients.
// docs/protocol.md says what each field means, and package client does the talking.
package protocol

//go:generate go run ./internal/typescript

// Request is any message from a client. Each type of request reads only its own fields.
//
// A field's tag "in" names the types that read the field, with a "?" where it may be left out.
// The tag of Type names those that read no other field.
type Request struct {
	Type string `json:"type" in:"ping link leave detach resign back fill"`
	ID   string `json:"id,omitzero"`

	// For hello. An organize and a rename have a Name too.
	Name  string `json:"name,omitzero" in:"hello? organize amend rename?"`
	Token string `json:"token,omitzero" in:"hello?"`
	Auth  string `json:"auth,omitzero" in:"hello?"`
	Link  string `json:"link,omitzero" in:"hello?"`
	// Listed, if it points to false, keeps the player's name out of the lobby.
	Listed *bool `json:"listed,omitzero" in:"hello? rename?"`

	// For queue, create, organize and amend.
	Game      string `json:"game,omitzero" in:"queue create organize amend"`
	Options   any    `json:"options,omitzero" in:"queue? create? organize? amend?" ts:"Options"` // a map or a struct
	Clock     *int   `json:"clock,omitzero" in:"queue? create? organize? amend?"`                // 0 is no clock, and nil the default
	Bank      int    `json:"bank,omitzero" in:"queue? create? organize? amend?"`
	Increment int    `json:"increment,omitzero" in:"queue? create? organize? amend?"`
	Days      int    `json:"days,omitzero" in:"queue? create?"`
	Replace   bool   `json:"replace,omitzero" in:"queue?"`
	// Seats is a number for create. For arrange it is a list, with a player's id, "bot" or nil for each seat.
	Seats  any    `json:"seats,omitzero" in:"create?:number arrange:(string|null)[]"`
	Bots   int    `json:"bots,omitzero" in:"create?"`
	Level  int    `json:"level,omitzero" in:"create?"`
	Public bool   `json:"public,omitzero" in:"create? organize? amend?"`
	Invite string `json:"invite,omitzero" in:"create?"`
	Rated  bool   `json:"rated,omitzero" in:"create? organize? amend?"`
	Sit    *bool  `json:"sit,omitzero" in:"create?"`
	Host   bool   `json:"host,omitzero" in:"create?"`
	Chat   string `json:"chat,omitzero" in:"create? organize? amend? settle?" ts:"ChatRule"` // for settle too

	// For the requests about a room and who is in it.
	Room string `json:"room,omitzero" in:"join watch quit"`
	Seat *int   `json:"seat,omitzero" in:"create? join? vacate"` // for create too
	// Accept, if it points to false, has an invited player look at a challenge without taking the seat.
	Accept *bool  `json:"accept,omitzero" in:"join?"`
	Past   bool   `json:"past,omitzero" in:"join? watch?"`
	Player string `json:"player,omitzero" in:"remove report withdraw? rename?"` // for withdraw and rename too
	Bar    bool   `json:"bar,omitzero" in:"remove?"`
	Keep   bool   `json:"keep,omitzero" in:"remove?"`
	Locked *bool  `json:"locked,omitzero" in:"settle?"`
	Teams  []int  `json:"teams,omitzero" in:"arrange?"`
	Hold   bool   `json:"hold,omitzero" in:"arrange?"`
	Text   string `json:"text,omitzero" in:"chat"`

	// For ready, move and offer.
	Salt   string `json:"salt,omitzero" in:"ready?"`
	Commit string `json:"commit,omitzero" in:"ready?"`
	N      int    `json:"n" in:"move offer"`
	Move   any    `json:"move,omitzero" in:"move" ts:"Move"`
	Kind   string `json:"kind,omitzero" in:"offer" ts:"Offer"`

	// On, if it points to false, turns an offer, a lobby, a listen, a follow or a pause into its opposite.
	On      *bool `json:"on,omitzero" in:"offer? lobby? listen? follow? pause?"`
	Places  bool  `json:"places,omitzero" in:"lobby?"`
	Changes bool  `json:"changes,omitzero" in:"lobby?"`

	// For tournaments. A begin or a pause that names none is for the room, if its game is continuous.
	Tournament string `json:"tournament,omitzero" in:"follow? enter withdraw begin? amend finish pause? rename?"`
	Format     string `json:"format,omitzero" in:"organize amend" ts:"Format"`
	Rounds     int    `json:"rounds,omitzero" in:"organize? amend?"`
	Wait       int    `json:"wait,omitzero" in:"organize? amend?"`
	Minutes    int    `json:"minutes,omitzero" in:"organize? amend?"`
	Starts     int64  `json:"starts,omitzero" in:"organize? amend?"` // Unix milliseconds
	After      string `json:"after,omitzero" in:"organize? amend?"`
}
