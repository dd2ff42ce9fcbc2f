package transfer

import (
	"strings"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

func (c *copier) journals(page []embedded.StoredJournal) error {
	c.progress.Rooms += len(page)
	return bring(c, page, func(j embedded.StoredJournal) item {
		_, state := endOf(j.Entries)
		return item{"journal " + j.Name, state, func(last string) (outcome, error) { return c.journal(j, last, state) }}
	})
}

// endOf gives the id of a journal's last entry, and the journal's state. Both are zero for no journal.
func endOf(entries []store.Entry) (id uint64, state string) {
	if len(entries) == 0 {
		return 0, ""
	}
	last := entries[len(entries)-1]
	return last.ID, digest(last.AppendTo(nil))
}

func (c *copier) journal(j embedded.StoredJournal, last, state string) (outcome, error) {
	stored := c.to.Attach(j.Name, deaf{})
	defer stored.Close()
	status, err := stored.Sync(0, store.Viewers{})
	end, found := endOf(status.Entries)
	if err != nil || found != last && found != state {
		return kept, err
	}
	if !strings.HasPrefix(j.Name, tournaments.JournalPrefix) { // the room starts a whole life, and its notes must last as long
		if err := c.to.Write(rooms.Derive(j.Name, j.Entries).Notes); err != nil {
			return kept, err
		}
	}
	// The move is a gap in the room's service, even if nodes have been serving here all along.
	if err := c.to.Raw().MarkGap(j.Name); err != nil {
		return kept, err
	}
	_, err = stored.Append(store.Change{After: end, Entries: j.Entries, Cut: true, Purge: true, Head: j.Head, Life: j.Life})
	return written, err
}

// deaf is the listener of a store that is no node, and so hears nothing.
type deaf struct{}

func (deaf) Appended(uint64, store.Entry) {}
func (deaf) Heard([]byte)                 {}
func (deaf) Recounted(string, int)        {}
func (deaf) Stale()                       {}
