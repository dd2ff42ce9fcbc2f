package protocol

import "encoding/json"

// Tournament is a tournament as one follower sees it.
type Tournament struct {
	Type       string          `json:"type"`
	Tournament string          `json:"tournament"`
	Name       string          `json:"name"`
	Host       string          `json:"host"`
	Format     string          `json:"format" ts:"Format"`
	Game       string          `json:"game"`
	Options    json.RawMessage `json:"options" ts:"Options"`
	Clock      int             `json:"clock,omitempty"`
	Bank       int             `json:"bank,omitempty"`
	Increment  int             `json:"increment,omitempty"`
	Chat       string          `json:"chat,omitempty" ts:"ChatRule"`
	Wait       int             `json:"wait"`
	// Seats is how many play in each pairing, or 0 for two. RoundsAsked is the host's number of rounds, if any.
	Seats       int  `json:"seats,omitempty"`
	RoundsAsked int  `json:"rounds_asked,omitempty"`
	Minutes     int  `json:"minutes,omitempty"`
	Public      bool `json:"public,omitempty"`
	Rated       bool `json:"rated,omitempty"`
	// Typed names the options of lines for which the host has given a text. Options never has those.
	Typed []string `json:"typed,omitempty"`
	// After is the code of the tournament before it in its season.
	After string `json:"after,omitempty"`

	// Starts and Ends are in Unix milliseconds. StartsMS and EndsMS count down to them.
	Starts   int64 `json:"starts,omitempty"`
	Ends     int64 `json:"ends,omitempty"`
	StartsMS int64 `json:"starts_ms,omitempty"`
	EndsMS   int64 `json:"ends_ms,omitempty"`
	// Finishing is true once nothing more will be paired, while matches are still under way.
	Finishing bool `json:"finishing,omitempty"`
	CanEnter  bool `json:"can_enter,omitempty"`

	Seq       int64      `json:"seq"`
	Phase     string     `json:"phase" ts:"TournamentPhase"`
	Round     int        `json:"round"`
	LastRound int        `json:"last_round"`
	Entered   int        `json:"entered"`
	Leaders   []Standing `json:"leaders"`
	Undecided int        `json:"undecided"`
	Live      []struct {
		Room  string   `json:"room"`
		Names []string `json:"names"`
	} `json:"live"`

	// EndedEarly says why it finished before its last round, if it did.
	EndedEarly string `json:"ended_early,omitempty"`

	// Room is where this player is to play now, if anywhere.
	Room   string `json:"room,omitempty"`
	Barred bool   `json:"barred,omitempty"`
	// You is nil for someone who has not entered.
	You *struct {
		Standing
		Opponent *Player `json:"opponent,omitempty"`
		// Opponents has all the others, in a pairing of more than two.
		Opponents []Player `json:"opponents,omitempty"`
		Result    string   `json:"result,omitempty" ts:"Result"`
		Draws     int      `json:"draws,omitempty"`
		Out       bool     `json:"out,omitempty"`
		// Reason is that of this round's pairing.
		Reason string       `json:"reason,omitempty"`
		Last   *LastPairing `json:"last,omitempty"`
		// Absent is true of a player who was withdrawn for missing two matches, or paused for missing one in an arena.
		Absent bool `json:"absent,omitempty"`
	} `json:"you,omitempty"`
}

// LastPairing is the latest of a player's pairings to be decided, byes apart.
type LastPairing struct {
	Round    int    `json:"round"`
	Room     string `json:"room"`
	Opponent Player `json:"opponent"`
	Result   string `json:"result" ts:"Result"`
	Reason   string `json:"reason,omitempty"`
}

// Standing is one player's line in a tournament.
type Standing struct {
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Seed      int     `json:"seed"`
	Points    float64 `json:"points"`
	Rank      int     `json:"rank"`
	Won       int     `json:"won"`
	Lost      int     `json:"lost"`
	Draw      int     `json:"draw"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	// Paused and Playing are for an arena.
	Paused  bool `json:"paused,omitempty"`
	Playing bool `json:"playing,omitempty"`
	// Tiebreak ranks those with the same Points. It is 0 in a knockout.
	Tiebreak float64 `json:"tiebreak"`
	// Removed is true of a player whom the host removed. They are Withdrawn too, and have no Name.
	Removed bool `json:"removed,omitempty"`
	// Unplaced is true if the Rank is no place on the podium: the player was removed, never came, or had their results struck out.
	Unplaced bool `json:"unplaced,omitempty"`
}
