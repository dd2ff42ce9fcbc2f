// Package archive keeps finished matches: their records, and each player's history.
//
// A record is stored only if there is none, and never changes except to lose a name. A history is an index with a line
// for each of a player's matches, in the order of their ends; their public matches have a line in a second index too, so
// that no read costs more as a history grows. The matches of a sitting have their lines again in two indexes of that sitting's own.
// The lines follow from the stored record, and go when it is pruned.
package archive

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// RecordKind begins the key of every record.
const RecordKind = "record:"

// Archive is one node's way to the finished matches.
type Archive struct {
	store documents.Store
	marks *erasure.Marks
}

// New makes an archive.
func New(store documents.Store, marks *erasure.Marks) *Archive { return &Archive{store, marks} }

// Filing gives all that the archive stores of a match.
func Filing(h record.Header, data []byte, public bool) store.Batch {
	batch := store.Batch{Documents: []store.Document{{Key: RecordKind + h.Match, Data: data}}, Lazy: true}
	batch.Add = append(batch.Add, documents.Date(h.Ended, RecordKind+h.Match))
	for _, player := range h.People() {
		batch.Add = append(batch.Add, entryOf(h, public).lines(player)...)
	}
	return batch
}

// MatchEnded implements [features.Feature].
func (a *Archive) MatchEnded(m features.Match) error {
	if a.store.Outlived(m.Ended) {
		return nil
	}
	err := a.store.Write(Filing(record.Header{Match: m.Match, Ended: m.Ended, Seats: m.Seats, Sitting: m.Sitting}, m.Data, m.Public))
	if !errors.Is(err, store.ErrChanged) {
		return err
	}
	// The record stands. Its lines may have been lost, or never written.
	stored, err := a.StoredRecord(m.Match)
	if len(stored) == 0 {
		return err
	}
	header, err := record.ReadHeader(stored)
	if err != nil {
		return err
	}
	if err := a.store.Write(store.Batch{Add: Filing(header, nil, m.Public).Add, Lazy: true}); err != nil {
		return err
	}
	return a.dropErased(header, m.Public)
}

// StoredRecord gives a match's record as it is in the store, or nothing. It is not for showing.
func (a *Archive) StoredRecord(match string) ([]byte, error) {
	stored, err := a.store.Get(RecordKind + match)
	if err != nil {
		return nil, err
	}
	return stored[0], nil
}

// ErrNoRecord refuses a request for a match that has no record.
var ErrNoRecord = protocol.NotFound.Errorf("there is no finished match with that id")

// Find is [Archive.Record] for an id that a request gave. Only the owner may be shown more than [record.Header.Public] gives.
func (a *Archive) Find(match string) (whole []byte, header record.Header, err error) {
	if !record.ValidMatchID(match) {
		return nil, header, ErrNoRecord
	}
	found, err := a.read([]string{match})
	switch {
	case err != nil:
		return nil, header, err
	case len(found[0].data) == 0:
		return nil, header, ErrNoRecord
	}
	return found[0].data, found[0].Header, nil
}

// Record gives a match's whole record, with the secrets of a sealed one, or nothing. It names nobody whose erasure is under way.
func (a *Archive) Record(match string) ([]byte, error) {
	found, err := a.read([]string{match})
	if err != nil {
		return nil, err
	}
	return found[0].data, nil
}

// Erasures gives the marks of those of these players who have one.
func (a *Archive) Erasures(players ...string) ([]erasure.Mark, error) { return a.marks.Of(players) }

// filed is a record and its header. Both are empty for a match that has none, or whose record is damaged.
type filed struct {
	record.Header
	data []byte
}

// read honours the marks of erasures.
func (a *Archive) read(matches []string) ([]filed, error) {
	keys := make([]string, len(matches))
	for i, match := range matches {
		keys[i] = RecordKind + match
	}
	stored, err := a.store.Get(keys...)
	if err != nil {
		return nil, err
	}
	found := make([]filed, len(matches))
	var people []string
	for i, data := range stored {
		if header, err := record.ReadHeader(data); err == nil {
			found[i], people = filed{header, data}, append(people, header.People()...)
		}
	}
	slices.Sort(people)
	marks, err := a.marks.Of(slices.Compact(people))
	for _, mark := range marks {
		for i := range found {
			found[i].honour(mark)
		}
	}
	return found, err
}

func (f *filed) honour(mark erasure.Mark) {
	seat := slices.IndexFunc(f.Seats, func(p record.Player) bool { return p.ID == mark.Player && p.Person() })
	if seat >= 0 && f.Began() <= mark.At {
		f.Seats[seat], f.data = record.Nobody(seat), record.Unname(f.data, mark.Player)
	}
}

// Prune drops some of all that has been kept for long enough, and reports whether there may be more.
// Each of others gives the undated lines that go with a document of another kind.
func (a *Archive) Prune(others ...func(key string) []store.Line) (more bool, err error) {
	return a.store.Prune(func(key string, data []byte) (lines []store.Line) {
		if !strings.HasPrefix(key, RecordKind) {
			for _, linesOf := range others {
				lines = append(lines, linesOf(key)...)
			}
			return lines
		}
		header, _ := record.ReadHeader(data) // a history passes over the lines of a damaged record
		for _, player := range header.People() {
			lines = slices.Concat(lines, entryOf(header, true).lines(player), entryOf(header, false).lines(player))
		}
		return lines
	})
}
