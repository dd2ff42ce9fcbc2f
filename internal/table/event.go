package table

import (
	"fmt"

	"github.com/segmentio/encoding/json" // which reads and writes a whole table several times as fast

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// The kinds of event. They are stored, so they never change.
const (
	opTable    = "table"   // the whole room, replacing all before it: to create it, start a match or shorten the journal
	opSit      = "sit"     // a player takes a seat, or comes back under another name
	opReady    = "ready"   // a seat agrees to start
	opMove     = "move"    // a seat moves
	opResign   = "resign"  // a seat gives up the match
	opTimeout  = "timeout" // the clock has run out
	opElapse   = "elapse"  // a wait has run out
	opSitOut   = "sit_out" // a seat is left out of a continuous table's next matches
	opSitIn    = "sit_in"  // it comes back
	opOffer    = "offer"   // a seat opens or accepts an offer
	opDecline  = "decline" // a seat declines or withdraws an offer
	opAway     = "away"    // the computer takes over a person's seat
	opBack     = "back"    // the person takes it back
	opFree     = "free"    // a seat is given up, and with it a running match
	opFill     = "fill"    // the computer takes the free seats
	opRefuse   = "refuse"  // the player who was challenged declines
	opRemove   = "remove"  // the host sends someone out, from a seat or not
	opSettings = "settle"  // the room's host, chat or lock changes
	opResume   = "resume"  // the clock, a wait or the break between two matches starts afresh
	opPause    = "pause"   // a match that has lost its people waits for them
	opChat     = "chat"    // someone speaks, in a room that stores its chat
	opClose    = "close"   // the room ends
)

// eventVersion is stored in each event. Raise it with any new kind of event, and with any new field of an event,
// a table or a record, so that a node which is too old hands the room over and does not take it for damaged.
// An event with no version has the fields of version 1, and its hints follow it as a second JSON value.
const eventVersion = 5

// fairSince is the version of the events that first aborted a match, named a removal, waited before an abandonment,
// gave banks back in a takeback and rated a table from its start. An earlier event must still do what it did when it was stored.
const fairSince = 3

// Event is one change to a table.
type Event struct {
	Op      string          `json:"op"`
	Version int             `json:"v,omitempty"`
	Seat    int             `json:"seat,omitempty"`
	Move    json.RawMessage `json:"move,omitempty"`
	Auto    bool            `json:"auto,omitempty"` // the move, or the seat, was not the player's choice
	Lag     int64           `json:"lag,omitempty"`  // the milliseconds of a move that are not charged
	Kind    games.Offer     `json:"kind,omitempty"`
	Salt    string          `json:"salt,omitempty"`
	Player  *Player         `json:"player,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	Table   *Table          `json:"table,omitempty"`
	// Host, with any event, is the new host, or empty if there is to be none for now.
	Host   *string `json:"host,omitempty"`
	Bar    bool    `json:"bar,omitempty"`
	Chat   *string `json:"chat,omitempty"`
	Locked *bool   `json:"locked,omitempty"`
	// Admits has spectators whom the lock is not to keep out.
	Admits []string  `json:"admits,omitempty"`
	Line   *ChatLine `json:"line,omitempty"`
	// Came goes with the close of an arranged room whose match never began.
	Came []int `json:"came,omitempty"`
	// Shown is a checksum of the views of a running match: see [Table.Stamp].
	Shown uint32 `json:"shown,omitempty"`
	// Trail goes with a table, and is the journal's own.
	Trail []byte `json:"trail,omitempty"`

	hints
}

// hints is what an event tells beyond the change itself.
type hints struct {
	// Drawn has the position of each seat's computer in its random stream.
	Drawn []int `json:"drawn,omitempty"`
	// From is when a clock started afresh, if that was before the entry was stored.
	From int64 `json:"from,omitempty"`
	// Removed has players who have been sent from a seat, and may not know.
	Removed []string `json:"removed,omitempty"`
}

// Whole is the event that stores all of the table, and replaces the journal so far.
func (t *Table) Whole() *Event {
	e := &Event{Op: opTable, Table: new(*t), Reason: t.closed, Came: t.came, hints: hints{Removed: t.removed}}
	if t.Phase() == Playing {
		e.Drawn = t.drawn
	}
	if t.Phase() == Playing && t.Bank > 0 {
		e.Table.TurnFrom = t.turnFrom
	}
	return e
}

// Resume is the event that starts the clock afresh.
func Resume() *Event { return &Event{Op: opResume} }

// Close is the event that ends a room.
func Close(reason string) *Event { return &Event{Op: opClose, Reason: reason} }

// Cuts reports whether the event replaces all before it.
func (e *Event) Cuts() bool { return e.Op == opTable && e.Table != nil }

// Removes gives the id of a player whose connections the event sends out of the room, or nothing.
func (e *Event) Removes() string {
	if e.Reason != protocol.LeftRemoved || e.Player == nil {
		return ""
	}
	return e.Player.ID
}

// IsMove reports whether the event is a move.
func (e *Event) IsMove() bool { return e.Op == opMove }

// Encode gives the event as it is stored. Only an event that cuts has a trail.
func (e *Event) Encode(trail []byte) []byte {
	e.Version, e.Trail = eventVersion, trail
	if e.Op != opMove || e.Auto {
		return engine.Must(json.Marshal(e))
	}
	// The commonest event is written by hand, as frames are.
	data := number(make([]byte, 0, 64), `{"op":"move","v":`, eventVersion)
	data = number(data, `,"seat":`, e.Seat)
	data = raw(data, `,"move":`, e.Move)
	data = unlessZero(data, `,"lag":`, e.Lag)
	data = unlessZero(data, `,"shown":`, int64(e.Shown))
	data = numbers(data, `,"drawn":`, e.Drawn)
	return append(data, '}')
}

// Decode reads a stored event. It never guesses at a version or a field that it doesn't know.
func Decode(data []byte) (*Event, error) {
	e := &Event{}
	rest, err := json.Parse(data, e, json.DisallowUnknownFields)
	if err != nil {
		e.Version = versionOf(data)
	}
	switch {
	case e.Version > eventVersion:
		return nil, fmt.Errorf("%w: an entry has version %d, and this server reads up to %d", ErrNewer, e.Version, eventVersion)
	case err != nil:
		return nil, damaged("an entry is not an event") // the cause might quote a seed
	}
	if e.Version == 0 && len(rest) > 0 && json.Unmarshal(rest, &e.hints) != nil {
		e.hints = hints{}
	}
	return e, nil
}

// versionOf reads the version of an event that does not decode, or gives 0.
func versionOf(data []byte) int {
	var event struct {
		Version int `json:"v"`
	}
	if json.Unmarshal(data, &event) != nil {
		return 0
	}
	return event.Version
}
