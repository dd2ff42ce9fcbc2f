package table

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// What a match leaves to a player is kept in their [Seat], and so follows them to another.

// maxKept is for how many people who have left a room keeps what they had.
const maxKept = 100

// Carrying is what a room's matches have left to the next, apart from what its seats hold.
// Copies of a table share its slices, so they are replaced and never changed.
type Carrying struct {
	Carried json.RawMessage `json:"carried,omitempty"`
	// Kept has the latest to leave last. They get the same back, so nobody can leave and return for a fresh start.
	Kept []kept `json:"kept,omitempty"`
}

// kept is what a person had when they left.
type kept struct {
	Player  string          `json:"player"`
	Carried json.RawMessage `json:"carried"`
	// Since is a time at which they sat here, so that an erasure before that leaves it alone.
	Since int64 `json:"since"`
}

func (c *Carrying) keep(player Player, carried json.RawMessage, since int64) {
	if carried == nil || player.Bot || player.Deleted {
		return
	}
	c.takeKept(player.ID)
	c.Kept = slices.Concat(c.Kept[max(0, len(c.Kept)+1-maxKept):], []kept{{player.ID, carried, since}})
}

// takeKept gives what was kept for a player, and keeps it no longer.
func (c *Carrying) takeKept(player string) json.RawMessage {
	i := slices.IndexFunc(c.Kept, func(k kept) bool { return k.Player == player })
	if i < 0 {
		return nil
	}
	carried := c.Kept[i].Carried
	c.Kept = slices.Concat(c.Kept[:i], c.Kept[i+1:])
	return carried
}

// eraseKept reports whether anything was kept for a player from up to this time.
func (c *Carrying) eraseKept(player string, at int64) bool {
	return slices.ContainsFunc(c.Kept, func(k kept) bool { return k.Player == player && k.Since <= at }) && c.takeKept(player) != nil
}

// handOut gives what the match that has just ended leaves to the room and to its players, wherever they now are.
func (t *Table) handOut(left games.Carried) {
	t.Carried = left.Table
	for seat, carried := range left.Seats {
		player := t.Match.Seats[seat]
		if !t.dealtIn(seat) {
			seat = t.SeatOf(player.ID)
		}
		switch {
		case carried == nil || player.Deleted:
		case seat >= 0:
			t.Seats[seat].Carried = carried
		default:
			t.keep(player, carried, record.Began(t.Match.Match))
		}
	}
}

// carriedInto gives what the players of a new match bring to it.
func (t *Table) carriedInto(players []Player) games.Carried {
	carried := games.Carried{Table: t.Carried}
	for seat, s := range t.Seats {
		if s.Carried == nil || players[seat].Empty {
			continue
		}
		if carried.Seats == nil {
			carried.Seats = slices.Repeat([]json.RawMessage{json.RawMessage("null")}, len(t.Seats))
		}
		carried.Seats[seat] = s.Carried
	}
	return carried
}
