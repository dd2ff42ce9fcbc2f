package table

import (
	"cmp"
	"encoding/json"
	"slices"
)

// PastLines is how much of the chat a newcomer can ask for.
const PastLines = 20

// ChatLine is what someone has said.
type ChatLine struct {
	Message json.RawMessage `json:"message"`
	ID      string          `json:"id"`
	From    string          `json:"from"`
	At      int64           `json:"at"`
	// Spectator is true if its speaker has no seat.
	Spectator bool `json:"spectator,omitempty"`
	// Aside is a spectator's line during a match, which could be a hint.
	Aside bool `json:"aside,omitempty"`
}

// Backlog is the latest lines of a room's chat, oldest first. It has as many asides as
// other lines, since a player hears only the others. Its methods leave it as it is.
type Backlog []ChatLine

// Has reports whether the backlog has this line.
func (b Backlog) Has(l ChatLine) bool {
	return slices.ContainsFunc(b, func(held ChatLine) bool { return held.ID == l.ID })
}

// With gives the backlog with one more line.
func (b Backlog) With(l ChatLine) Backlog {
	b = append(slices.Clip(b), l)
	slices.SortStableFunc(b, func(a, b ChatLine) int { return cmp.Compare(a.At, b.At) })
	var alike []int
	for i, held := range b {
		if held.Aside == l.Aside {
			alike = append(alike, i)
		}
	}
	if len(alike) > PastLines {
		b = slices.Delete(b, alike[0], alike[0]+1)
	}
	return b
}

// Without gives the backlog without what a player said up to a time.
func (b Backlog) Without(player string, until int64) Backlog {
	return slices.DeleteFunc(slices.Clone(b), func(l ChatLine) bool { return l.From == player && l.At <= until })
}

// StoresChat is true of a room whose players need not be there together.
func (t *Table) StoresChat() bool { return t.Days > 0 }

// Say is the event for a line of chat, in a room that stores it.
func Say(l ChatLine) *Event { return &Event{Op: opChat, Line: &l} }
