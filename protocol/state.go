package protocol

import "encoding/json"

// State is a room as one viewer sees it. V is the game's view and M its move; [json.RawMessage] suits any game.
type State[V, M any] struct {
	Type string `json:"type"`
	Seq  int64  `json:"seq"`

	// What the room is. Its times are in seconds.
	Room       string          `json:"room"`
	Game       string          `json:"game"`
	Options    json.RawMessage `json:"options" ts:"Options"`
	Level      int             `json:"level,omitempty"`
	Clock      int             `json:"clock,omitempty"`
	Bank       int             `json:"bank,omitempty"`
	Increment  int             `json:"increment,omitempty"`
	Days       int             `json:"days,omitempty"`
	Public     bool            `json:"public,omitempty"`
	Quick      bool            `json:"quick,omitempty"`
	Arranged   bool            `json:"arranged,omitempty"`
	Tournament string          `json:"tournament,omitempty"`
	Locked     bool            `json:"locked,omitempty"`
	Chat       string          `json:"chat,omitempty" ts:"ChatRule"`

	// Who is there.
	Seats         []*Seat        `json:"seats"` // nil where a seat is free
	Teams         []int          `json:"teams,omitempty"`
	Score         map[string]int `json:"score,omitempty"`
	Spectators    int            `json:"spectators"`
	Host          string         `json:"host,omitempty"`
	HostOfflineMS int64          `json:"host_offline_ms,omitempty"`
	Removed       []string       `json:"removed,omitempty"`
	Barred        []string       `json:"barred,omitempty"`
	// WaitMS is the time left for a tournament's players to come, or while playing that until the match goes on by itself.
	WaitMS int64 `json:"wait_ms,omitempty"`
	// Held is true while no match can start, because the seats are being changed.
	Held bool `json:"held,omitempty"`
	// Invite is whoever has been challenged, until they sit.
	Invite *Invite `json:"invite,omitempty"`

	// The running or last match.
	Phase   string  `json:"phase" ts:"Phase"` // "waiting", "playing" or "finished"
	Banner  string  `json:"banner"`
	Commit  string  `json:"commit"`
	Match   string  `json:"match,omitempty"`
	Rules   int     `json:"rules,omitempty"`
	Rated   bool    `json:"rated,omitempty"`
	Turn    []int   `json:"turn,omitempty"`
	ClockMS int64   `json:"clock_ms,omitempty"`
	BanksMS []int64 `json:"banks_ms,omitempty"`
	// AbortMS is the time left for a first move, and AbandonMS that for anyone to come back. Each is nil unless it runs.
	AbortMS   *int64 `json:"abort_ms,omitempty"`
	AbandonMS *int64 `json:"abandon_ms,omitempty"`
	// Empty has the seats of a continuous table that are not in the match.
	Empty []int `json:"empty,omitempty"`
	// Auto has the seats for which the clock has just made the default move.
	Auto []int `json:"auto,omitempty"`
	// Untouched is true while the match's only person has made no move, and afterwards if they gave it up.
	Untouched bool `json:"untouched,omitempty"`
	// Vital has the seats whose forfeit would end a running match of more than two seats.
	Vital []int `json:"vital,omitempty"`
	// LastOffer is the latest offer that came to nothing, until its seat moves or another offer opens.
	LastOffer *EndedOffer `json:"last_offer,omitempty"`
	// UndoMoves is how many moves the open offer of a takeback would take back.
	UndoMoves int              `json:"undo_moves,omitempty"`
	Offers    map[string][]int `json:"offers,omitempty" ts:"Offers"`
	Declined  map[string][]int `json:"declined,omitempty" ts:"Offers"`
	Out       []string         `json:"out,omitempty" ts:"Out[]"` // empty for a seat that is still in
	You       *You[M]          `json:"you,omitempty"`            // nil for a spectator
	View      V                `json:"view,omitzero"`

	// How it ended.
	Played  []Player `json:"played,omitempty"`
	Results []string `json:"results,omitempty" ts:"Result[]"` // "won", "lost" or "draw", and null for an empty seat
	Points  []int    `json:"points,omitempty"`
	Ranks   []int    `json:"ranks,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Ending  string   `json:"ending,omitempty"`
	// AbortedBy is the seat that did not move in time, or gave up, in a match that was aborted.
	AbortedBy *int `json:"aborted_by,omitempty"`
	// NextMS is the time until a continuous table starts its next match. It is nil unless one will start.
	NextMS *int64 `json:"next_ms,omitempty"`
}

// Invite is a player who has been challenged.
type Invite struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Declined bool   `json:"declined,omitempty"`
}

// EndedOffer is an offer that came to nothing.
type EndedOffer struct {
	Kind string `json:"kind" ts:"Offer"`
	// Seat made the offer.
	Seat int `json:"seat"`
	// How is "declined", "withdrawn" or "lapsed".
	How string `json:"how"`
}

// Seat is someone at the table.
type Seat struct {
	Player
	Online bool `json:"online,omitempty"`
	Ready  bool `json:"ready,omitempty"`
	// Choosing is true of the last person to come to a game with teams, until they have chosen a seat.
	Choosing bool `json:"choosing,omitempty"`
	// Paused is true of someone who sits out at a continuous table.
	Paused bool `json:"paused,omitempty"`
	// Away is true while the computer plays for this person.
	Away      bool  `json:"away,omitempty"`
	OfflineMS int64 `json:"offline_ms,omitempty"`
	// RemovableMS is the wait until the other players may remove this one, or nil if no such wait runs.
	RemovableMS *int64 `json:"removable_ms,omitempty"`
}

// You is the part of a state that only a seated player gets.
type You[M any] struct {
	Seat int `json:"seat"`
	// N goes with the next move or offer, so that one sent twice counts once.
	N       int  `json:"n"`
	Moves   []M  `json:"moves,omitempty"`
	Asides  []M  `json:"asides,omitempty"`
	CanUndo bool `json:"can_undo,omitempty"`
	// Lost is true once the seat is out of a match that goes on, by a forfeit or by the rules.
	Lost bool `json:"lost,omitempty"`
}
