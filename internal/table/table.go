package table

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/record"
)

// The phases of a room.
const (
	Waiting  = "waiting"
	Playing  = "playing"
	Finished = "finished"
)

const tableFormat = 1

// Table is the state of a room, and its JSON is how that is stored.
type Table struct {
	Format  int           `json:"format"`
	Game    string        `json:"game"`
	Options games.Options `json:"options"`
	Level   int           `json:"level,omitempty"` // the computer's, in a game with levels
	Seats   []Seat        `json:"seats"`
	Seed    record.Seed   `json:"seed"` // the next match's
	// ChosenTeams has each seat's team, unless the teams are the game's usual ones.
	ChosenTeams []int `json:"teams,omitempty"`
	// Challenge is nil unless the room was made to challenge someone, and has had no match.
	Challenge *Challenge `json:"challenge,omitempty"`

	// Match is the running or last match.
	Match  *record.Record        `json:"match,omitempty"`
	Offers map[games.Offer]offer `json:"offers,omitempty"`
	// LastOffer is the latest offer that came to nothing, until its seat moves or another offer opens.
	LastOffer *endedOffer `json:"last_offer,omitempty"`
	// Lapses counts the timeouts since a person last moved, in a game that plays on without its people.
	Lapses int `json:"lapses,omitempty"`
	// Sitting is as in the last record of a continuous table, and outlasts a change of seats.
	Sitting string `json:"sitting,omitempty"`
	// Lines is the chat, in a room that stores it.
	Lines Backlog `json:"lines,omitempty"`

	Clock
	Hosting
	Origin
	Carrying

	// Held keeps a match from starting while someone is still changing the seats.
	Held bool `json:"held,omitempty"`
	// Paused is true while a match that has lost its people waits for one to come back.
	Paused bool `json:"paused,omitempty"`

	// Worked out from the above, and from the events since.

	// continuous is true if the game is, unless the room was arranged for one match.
	continuous bool
	// earlierRules is true while an event from before fairSince is applied.
	earlierRules bool
	game         *engine.Game
	commit       string // of Seed
	options      []byte // as JSON
	teams        []int
	closed       string // the reason, once the room has ended
	came         []int  // the seats that were ready, if the room ended for want of the others
	progress
}

// Seat is a seat, and whoever has it.
type Seat struct {
	Player *Player `json:"player,omitempty"` // nil while the seat is free
	Salt   string  `json:"salt,omitempty"`
	Wins   int     `json:"wins,omitempty"`
	N      int     `json:"n,omitempty"`      // moves, over all matches and occupants
	Asides int     `json:"asides,omitempty"` // since the seat's last turn
	Ready  bool    `json:"ready,omitempty"`
	Away   bool    `json:"away,omitempty"` // the computer plays for the person
	// Choosing is true of the last person to come to a game with teams, until they have chosen a seat.
	Choosing bool `json:"choosing,omitempty"`
	// Paused is true of a person who sits out at a continuous table.
	Paused bool `json:"paused,omitempty"`
	// Carried is what earlier matches have left to the player.
	Carried json.RawMessage `json:"carried,omitempty"`
	// Since is when the person sat down, so that an erasure before that leaves them alone.
	Since int64 `json:"since,omitempty"`
}

// Player is a person or the computer.
type Player = record.Player

func (s Seat) person() bool { return s.Player != nil && !s.Player.Bot }
func (s Seat) bot() bool    { return s.Player != nil && s.Player.Bot }
func (s Seat) free() bool   { return s.Player == nil }

func computerAt(seat int) *Player {
	return &Player{ID: "bot" + strconv.Itoa(seat), Name: "Computer", Bot: true}
}

// Phase is [Waiting], [Playing] or [Finished].
func (t *Table) Phase() string {
	switch {
	case t.Match == nil:
		return Waiting
	case t.Match.Ended != 0:
		return Finished
	}
	return Playing
}

// Closed gives the reason why the room has ended, if it has.
func (t *Table) Closed() string { return t.closed }

// Open reports whether a newcomer could take a seat.
func (t *Table) Open() bool {
	return t.seatsNewcomers() && slices.ContainsFunc(t.Seats, Seat.free) && !t.keepsLastSeat()
}

// SeatOf gives a person's seat, or -1.
func (t *Table) SeatOf(player string) int {
	return slices.IndexFunc(t.Seats, func(s Seat) bool { return s.person() && s.Player.ID == player })
}

// People ranges over the ids of the people who are seated.
func (t *Table) People(yield func(player string) bool) {
	for _, s := range t.Seats {
		if s.person() && !yield(s.Player.ID) {
			return
		}
	}
}

// Steps counts the steps of the running or last match.
func (t *Table) Steps() int {
	if t.Match == nil {
		return 0
	}
	return len(t.Match.Moves)
}

// Endless reports whether the match has had more steps than any may.
func (t *Table) Endless() bool { return t.Steps() > record.MaxSteps }

// Ended gives the id of the last match if that match is over, and otherwise nothing.
func (t *Table) Ended() string {
	if t.Phase() != Finished {
		return ""
	}
	return t.Match.Match
}

// Commit names the running or last match, or the first if none has started. Unlike a
// match's id, a commit is known before the match starts.
func (t *Table) Commit() string {
	if t.Match == nil {
		return t.Seed.Commit()
	}
	return t.Match.Commit
}

// OptionsJSON gives the options as frames show them.
func (t *Table) OptionsJSON() []byte { return t.options }

// Record gives the whole record of a match that is over.
func (t *Table) Record() *record.Record {
	r := *t.Match
	r.View = engine.Must(t.play.View(games.Spectator))
	return &r
}
