package store

import "time"

// RoomsDue is the kind under which rooms are due. A room's code alone is a key of it.
const RoomsDue = "room"

// Item is one piece of a store on its way to another: a [Document], a [Line], a
// [Filing], a [Tally], a [SeatNote], a [Room] or a [DueKey]. They come in that
// order, so that a node that is at work meanwhile finds all that a room needs before the room.
type Item any

// Document has what is left of its life, or 0 for ever.
type Document struct {
	Key  string
	Data []byte
	Life time.Duration
}

// Tally is a standing, and when its player last finished a match that counted.
type Tally struct {
	Game string
	Standing
	Played int64
}

// SeatNote is a note of [Seats].
type SeatNote struct {
	Player, Room string
	At           int64
	Prolonged    bool
}

// Room is the journal of a room or a tournament, which has an entry or more.
type Room struct {
	Name      string
	Entries   []Entry
	Summary   []byte
	Prolonged bool
}

// DueKey is a key of [Due].
type DueKey struct {
	Kind, Key string
	At        int64
}
