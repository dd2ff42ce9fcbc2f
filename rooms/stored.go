package rooms

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Derived is what follows from a room's journal, for a migration or a copy to store beside it.
type Derived struct {
	Head  []byte
	Notes store.Batch
	// Named has everyone whom any entry names.
	Named []string
}

// Derive reads a journal without running its game. It passes over an entry that is damaged or too new.
func Derive(room string, entries []store.Entry) Derived {
	var t table.Table
	var named []string
	for _, entry := range entries {
		e, err := table.Decode(entry.Data)
		if err != nil {
			continue
		}
		t.Reseat(e)
		named = append(named, t.Named()...)
		if removed := e.Removes(); removed != "" {
			named = append(named, removed)
		}
		slices.Sort(named)
		named = slices.Compact(named)
	}
	notes := Notes(room, &t)
	for _, player := range without(named, t.Named()) {
		notes.Add = append(notes.Add, note(player, noteNamed, room, lifeOf(&t)))
	}
	seating, _ := t.SeatingAfter(nil)
	return Derived{protocol.Encode(seating), notes, named}
}
