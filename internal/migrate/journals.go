package migrate

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

const (
	tournamentPrefix = "tournament-"
	// A journal lasted for journalLife after its last change, or for prolonged more.
	journalLife = 24*time.Hour + 5*time.Minute
	prolonged   = 14 * 24 * time.Hour
	// leastNoteLife is for the notes of a room that has expired. A data directory keeps that for a minute after it opens.
	leastNoteLife = 10 * time.Minute
)

// oldJournal is a room's or a tournament's.
type oldJournal struct {
	name string
	// entries are those that can be read.
	entries []store.Entry
	expired bool

	// The migration sets these.
	head []byte
	drop bool
}

func parseEntries(texts []string) (entries []store.Entry) {
	for _, text := range texts {
		if entry, err := store.ParseEntry(text); err == nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (j *oldJournal) changed() int64 {
	if len(j.entries) == 0 {
		return 0
	}
	return j.entries[len(j.entries)-1].At
}

// deriveFromJournals stores what follows from each journal, and makes it due once.
func (m *migration) deriveFromJournals() error {
	return m.old.journals(func(page []*oldJournal) error {
		return each(m, page, func(j *oldJournal) error {
			code, isTournament := strings.CutPrefix(j.name, tournamentPrefix)
			kind, derive := rooms.JobKind, m.deriveFromRoom
			if isTournament {
				kind, derive = tournaments.JobKind, m.deriveFromTournament
			}
			if len(j.entries) == 0 {
				return nil
			}
			// Loading a room that has expired could change it, and so give it a new life.
			if err := derive(j); err != nil || j.drop || j.expired {
				return err
			}
			return m.store.Schedule(store.Job{Kind: kind, Key: code, At: j.changed()})
		})
	})
}

func (m *migration) deriveFromRoom(j *oldJournal) error {
	derived := rooms.Derive(j.name, j.entries)
	j.head = derived.Head
	notes, age := derived.Notes, m.age(j.changed())
	for i, note := range notes.Add {
		notes.Add[i].Life = max(note.Life-age, leastNoteLife)
	}
	if len(notes.Documents) > 0 {
		tag := &notes.Documents[0]
		tag.Life = max(tag.Life-age, leastNoteLife)
		stored, err := m.store.Get(tag.Key)
		if err != nil {
			return err
		}
		if len(stored[0]) > 0 && string(stored[0]) != j.name { // the tag had expired, and a second room was made
			notes.Documents = nil
		}
	}
	if err := m.store.Write(notes); err != nil {
		return err
	}
	_, err := m.erasuresOf(derived.Named)
	return err
}

// deriveFromTournament gives back the note of each erased player whom an entry still names, so that their erasure finds the journal.
func (m *migration) deriveFromTournament(j *oldJournal) error {
	first := gjson.ParseBytes(j.entries[0].Data)
	j.drop = first.Get("filed").Bool() // which said only that the tournament is now a document
	var named []string
	for _, id := range first.Get("whole.entrants.#.id").Array() {
		named = append(named, id.Str)
	}
	for _, entry := range j.entries {
		named = append(named, gjson.GetBytes(entry.Data, "enters.id").Str)
	}
	marks, err := m.erasuresOf(slices.DeleteFunc(named, func(id string) bool { return id == "" }))
	if err != nil || len(marks) == 0 {
		return err
	}
	created, notes := first.Get("whole.created").Int(), store.Batch{Lazy: true}
	note := store.Stamp(created) + strings.TrimPrefix(j.name, tournamentPrefix) + " plays"
	for _, mark := range marks {
		notes.Add = append(notes.Add, documents.Dated(created+prolonged.Milliseconds(), "tournaments:"+mark.Player, note)...)
	}
	return m.store.Write(notes)
}
