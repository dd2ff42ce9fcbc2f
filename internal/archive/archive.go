// Package archive keeps finished matches: their records, and each player's history.
//
// A record is stored only if there is none, and never changes except to lose a name. A history is an index with a line
// for each of a player's matches, in the order of their ends; their public matches have a line in a second index too, so
// that no read costs more as a history grows. The lines follow from the stored record, and go when it is pruned.
package archive

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// RecordKind begins the key of every record.
const RecordKind = "record:"

// These begin the names of a player's two indexes.
const historyKind, publicKind = "history:", "public:"

// privateMark ends the line of a match that is in no public history.
const privateMark = " private"

// Archive is one node's way to the finished matches.
type Archive struct {
	store documents.Store
	marks *erasure.Marks
}

// New makes an archive.
func New(store documents.Store, marks *erasure.Marks) *Archive { return &Archive{store, marks} }

func historyIndex(player string) string { return historyKind + documents.Alias(player) }
func publicIndex(player string) string  { return publicKind + documents.Alias(player) }

// position orders matches by their end, and is the cursor of a history.
func position(h record.Header) string { return store.Stamp(h.Ended) + h.Match }

// parseLine reads a line of either index.
func parseLine(line string) (position, match string, private bool) {
	position, private = strings.CutSuffix(line, privateMark)
	_, match = store.CutStamp(position)
	return position, match, private
}

func playerLines(player, position string, public bool) []store.Line {
	if public {
		return []store.Line{{Index: historyIndex(player), Text: position}, {Index: publicIndex(player), Text: position}}
	}
	return []store.Line{{Index: historyIndex(player), Text: position + privateMark}}
}

// Filing gives all that the archive stores of a match.
func Filing(h record.Header, data []byte, public bool) store.Batch {
	batch := store.Batch{Documents: []store.Document{{Key: RecordKind + h.Match, Data: data}}, Lazy: true}
	batch.Add = append(batch.Add, documents.Date(h.Ended, RecordKind+h.Match))
	for _, player := range h.People() {
		batch.Add = append(batch.Add, playerLines(player, position(h), public)...)
	}
	return batch
}

// MatchEnded implements [features.Feature].
func (a *Archive) MatchEnded(m features.Match) error {
	if a.store.Outlived(m.Ended) {
		return nil
	}
	err := a.store.Write(Filing(record.Header{Match: m.Match, Ended: m.Ended, Seats: m.Seats}, m.Data, m.Public))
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
	return a.store.Write(store.Batch{Add: Filing(header, nil, m.Public).Add, Lazy: true})
}

// StoredRecord gives a match's record as it is in the store, or nothing. It is not for showing.
func (a *Archive) StoredRecord(match string) ([]byte, error) {
	stored, err := a.store.Get(RecordKind + match)
	if err != nil {
		return nil, err
	}
	return stored[0], nil
}

// Record gives a match's record, or nothing. It names nobody whose erasure is under way.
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
	seat := slices.IndexFunc(f.Seats, func(p record.Player) bool { return p.ID == mark.Player && !p.Bot })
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
			lines = slices.Concat(lines, playerLines(player, position(header), true), playerLines(player, position(header), false))
		}
		return lines
	})
}
