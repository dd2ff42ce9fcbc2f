package players

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// A match is counted into each player's profile in turn, and then marked as counted. Until the mark is
// stored, the profile's own list of its last matches keeps a second try from counting the match twice.

const (
	// minRecent is how many matches a list keeps even if they are marked, for a second try that is already under way.
	minRecent = 16
	// maxRecent is the length at which a list loses the others that are marked.
	maxRecent = 24
)

// CountedMark is the document that says that a match has been counted.
func CountedMark(match string) store.Document {
	return store.Document{Key: "counted:" + match, Data: []byte("1"), Overwrite: true, Life: 2 * features.RepeatWithin}
}

// MatchEnded implements [features.Feature].
func (p *Players) MatchEnded(m features.Match) error {
	if !m.Counted && !m.Rated || p.store.Outlived(m.Ended) {
		return nil
	}
	mark := CountedMark(m.Match)
	stored, err := p.store.Get(mark.Key)
	if err != nil || len(stored[0]) > 0 {
		return err
	}
	if err := p.eraseFirst(m.Record); err != nil {
		return err
	}
	if m.Counted {
		err = eachPerson(m.Record, func(seat int) error { return p.addResult(m.Record, seat) })
	}
	if m.Rated && err == nil {
		err = p.Rate(m.Record)
	}
	if err != nil {
		return err
	}
	return p.store.Write(store.Batch{Documents: []store.Document{mark}, Lazy: true})
}

// eachPerson works on the seats at once, so that they share round trips.
func eachPerson(m *record.Record, do func(seat int) error) error {
	var doing errgroup.Group
	for seat, player := range m.Seats {
		if player.Person() {
			doing.Go(func() error { return do(seat) })
		}
	}
	return doing.Wait()
}

// updateFor changes the profile of a match's player, unless they have been erased since it began.
func (p *Players) updateFor(m *record.Record, seat int, change func(*profile) documents.Edit) error {
	_, err := p.update(m.Seats[seat].ID, func(stored *profile) documents.Edit {
		if record.Began(m.Match) <= stored.Erased {
			return documents.Edit{}
		}
		stored.name(m.Seats[seat])
		edit := change(stored)
		edit.Lazy = true
		return edit
	})
	return err
}

// recentMatch is an entry of a profile's list.
type recentMatch struct {
	Match string `json:"match"`
	Ended int64  `json:"ended,omitempty"`
	// Change is for a list of rated matches.
	Change
}

type recentMatches []recentMatch

func (r recentMatches) find(match string) (found recentMatch, listed bool) {
	for _, entry := range r {
		if entry.Match == match {
			return entry, true
		}
	}
	return found, false
}

// withRecent adds to a list. A match stays on it for as long as it has no mark and may be told of again.
func (p *Players) withRecent(recent recentMatches, latest recentMatch) recentMatches {
	recent = append(slices.Clone(recent), latest)
	if len(recent) < maxRecent {
		return recent
	}
	older := recent[:len(recent)-minRecent]
	keys := make([]string, len(older))
	for i, entry := range older {
		keys[i] = CountedMark(entry.Match).Key
	}
	marks, err := p.store.Get(keys...)
	if err != nil { // a longer list does no harm, and the next match shortens it
		return recent
	}
	var unmarked recentMatches
	for i, entry := range older {
		if len(marks[i]) == 0 && p.store.Now()-entry.Ended <= features.RepeatWithin.Milliseconds() {
			unmarked = append(unmarked, entry)
		}
	}
	return append(unmarked, recent[len(older):]...)
}
