package games

import "encoding/json"

// Setup is what is settled before a match starts.
type Setup struct {
	// Options has a value for every option of the game.
	Options Options
	// Seats is the number of seats.
	Seats int
	// Teams has each seat's team, when New is called in a game with teams.
	Teams []int
	// Empty lists the seats that are not in this match, when New is called in a game that is Continuous.
	// Two or more seats are in it. An empty seat is never in Turn, and its result and score are ignored.
	Empty []int
	// Carried is what a [Carrier] left in the room's last match.
	Carried Carried
}

// Carrier is a [State] that leaves something to the room's next match, such as each player's chips.
// That is in the next match's record, so it must hold no secret.
type Carrier interface {
	// Carry is called once the match is over, which may be before Turn is empty.
	Carry() Carry
}

// Carry is what a match leaves to the next. Its values travel as encoding/json writes them,
// in at most 16 KiB for the table and 1 KiB for each seat.
type Carry struct {
	// Table stays with the room.
	Table any
	// Seats is nil, or has a value for each seat, which goes with that seat's player. The player
	// of an empty seat, or of one whose value is nil, keeps what they had.
	Seats []any
}

// Carried is a [Carry] as the next match gets it.
type Carried struct {
	Table json.RawMessage   `json:"table,omitempty"`
	Seats []json.RawMessage `json:"seats,omitempty"`
}

// ReadTable fills in what was left with the room, and reports whether there was any.
func (c Carried) ReadTable(into any) bool { return readCarried(c.Table, into) }

// ReadSeat fills in what a seat's player has brought, and reports whether there was any.
func (c Carried) ReadSeat(seat int, into any) bool {
	return seat < len(c.Seats) && readCarried(c.Seats[seat], into)
}

func readCarried(data json.RawMessage, into any) bool {
	return string(data) != "null" && json.Unmarshal(data, into) == nil
}
