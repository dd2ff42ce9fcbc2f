package protocol

// Message is what a server sends, other than the reply to a request: a pointer to a [Welcome], [State], [Chat],
// [Left], [Lobby], [LobbyChanges], [Places], [Tournament], [Renamed], [Linked], [Site], [Erased] or [Error]. Later releases may add to these.
type Message interface{ message() }

func (*Welcome) message()      {}
func (*State[V, M]) message()  {}
func (*Chat) message()         {}
func (*Left) message()         {}
func (*Lobby) message()        {}
func (*LobbyChanges) message() {}
func (*Places) message()       {}
func (*Tournament) message()   {}
func (*Renamed) message()      {}
func (*Linked) message()       {}
func (*Site) message()         {}
func (*Erased) message()       {}
func (*Error) message()        {}

// OK grants a request.
type OK struct {
	Type string  `json:"type"`
	ID   *string `json:"id,omitempty"`
	// Code answers link, and Tournament answers organize.
	Code       string `json:"code,omitempty"`
	Tournament string `json:"tournament,omitempty"`
	// SaltUnused answers a ready that came second: the seat was ready already, with another salt.
	SaltUnused bool `json:"salt_unused,omitempty"`
}

// Error refuses a request. Its Code is for programs, such as "illegal_move", and its Message for people.
type Error struct {
	Type    string  `json:"type"`
	ID      *string `json:"id,omitempty"`
	Code    string  `json:"code"`
	Message string  `json:"message"`
	// Text is the refusal as an ICU message, by which the page finds its translation.
	Text string `json:"text,omitempty"`
	// Values fill the holes {0}, {1} and so on.
	Values []any `json:"values,omitempty"`
	// Game is the id of the game whose own text it is.
	Game string `json:"game,omitempty"`
	// Option names the option that bad_options is about, and Line the line of its text, where those are known. Only Message names the line.
	Option string `json:"option,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Erased is true if a hello with no name is refused because the player's data has been erased.
	Erased bool `json:"erased,omitempty"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Player is a person, or the computer in a seat.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
	// Empty marks, in the players of a match, a seat that was not in it.
	Empty bool `json:"empty,omitempty"`
}

// Welcome answers hello.
type Welcome struct {
	Type     string   `json:"type"`
	ID       *string  `json:"id,omitempty"`
	Protocol int      `json:"protocol"`
	Player   Player   `json:"player"`
	Token    string   `json:"token,omitempty"`
	Rooms    []string `json:"rooms"`
	LANURL   string   `json:"lan_url,omitempty"`
	Build    string   `json:"build"`
	// NamedBySite is true of a member whose name comes from the site's log-in, and who so cannot rename.
	NamedBySite bool `json:"named_by_site,omitempty"`
	// Chat is the most that any room allows, unless that is everything.
	Chat string `json:"chat,omitempty" ts:"ChatRule"`
	// SiteVersion is as in [Site].
	SiteVersion string `json:"site_version,omitempty"`
	// Features has a word for each addition to the protocol that this server has.
	Features []string `json:"features"`
}

// Site tells every connection that the owner has changed the site's settings.
type Site struct {
	Type string `json:"type"`
	// Version changes with the site's name, its games, and who may come in.
	Version string `json:"site_version"`
	// Chat is as in [Welcome].
	Chat string `json:"chat,omitempty" ts:"ChatRule"`
}

// Renamed tells each of a player's connections of a rename. Its Type is "player".
type Renamed struct {
	Type   string `json:"type" ts:"\"player\""`
	Player Player `json:"player"`
}

// Linked tells each of a player's connections that another device has used one of their link codes.
type Linked struct {
	Type string `json:"type"`
	Code string `json:"code"`
}

// Erased comes just before the connection of a player whose data has been erased is closed.
type Erased struct {
	Type string `json:"type"`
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
	Seat *int   `json:"seat"` // nil for a spectator
	Text string `json:"text"`
	Line string `json:"line"`
	Past bool   `json:"past,omitempty"`
	// Aside is true of a spectator's line during a match, which the players do not hear.
	Aside bool `json:"aside,omitempty"`
}
