package table

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

// Origin is how a room came about: by a player's invitation, from the queue, or arranged by a site or a tournament.
type Origin struct {
	Public bool `json:"public,omitempty"`
	// Rated is true if the players have agreed that the first match counts for their ratings. A quick match needs no agreement.
	Rated bool `json:"rated,omitempty"`
	// Paired has the players whom the queue put here.
	Paired []string `json:"paired,omitempty"`

	// Reserved has the player of each seat, in an arranged room.
	Reserved []string `json:"reserved,omitempty"`
	// Tag is a site's name for the match that it arranged.
	Tag string `json:"tag,omitempty"`
	// Wait is the seconds that a tournament's players have to come.
	Wait       int    `json:"wait,omitempty"`
	Tournament string `json:"tournament,omitempty"`
	// EventName and Round are the tournament's, for the match's record.
	EventName string `json:"event,omitempty"`
	Round     int    `json:"round,omitempty"`
	// Arrivals has the seats of a tournament's room in the order in which their players came, and then one of them again if they came back.
	Arrivals []int `json:"arrivals,omitempty"`
}

func (o *Origin) quick() bool    { return o.Paired != nil }
func (o *Origin) arranged() bool { return o.Reserved != nil }

// pairedAll reports whether the queue brought all of these players. A quick match's room can be handed to a friend or the computer.
func (o *Origin) pairedAll(players []Player) bool {
	return !slices.ContainsFunc(players, func(p Player) bool { return p.Bot || !p.Empty && !slices.Contains(o.Paired, p.ID) })
}

// ArrangedAs reports whether this is the room of a plan, and not another room that happens to have its code.
func (o *Origin) ArrangedAs(plan *Table) bool {
	if o.Tournament != plan.Tournament || o.Tag != plan.Tag {
		return false
	}
	return plan.Tournament != "" || plan.Tag != "" || slices.Equal(o.Reserved, plan.Reserved)
}

// closeUnplayed ends a room whose match never began. In an arranged room, the seats that came win.
func (o *Origin) closeUnplayed(came func(seat int) bool) *Event {
	e := Close(protocol.LeftNoShow)
	for seat := range o.Reserved {
		if came(seat) {
			e.Came = append(e.Came, seat)
		}
	}
	return e
}
