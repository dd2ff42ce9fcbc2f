package archive

import (
	"slices"

	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// PageSize is the number of matches on a page of history.
const PageSize = 50

// Match is an entry of a history.
type Match struct {
	record.Header
	record.Forfeits
	// Private is true of a match that is in no public history.
	Private bool `json:"private,omitempty"`
	// Count is how many matches of its sitting the entry stands for, in [Archive.Sittings].
	Count int `json:"count,omitempty"`
}

// Page is part of a history.
type Page struct {
	Matches []Match `json:"matches"`
	Next    string  `json:"next,omitempty"`
}

// History gives a page of a player's matches, newest first. The first cursor is empty.
func (a *Archive) History(player, cursor string, withPrivate bool) (Page, error) {
	return a.page(player, indexOf(player, withPrivate), cursor)
}

func (a *Archive) page(player, index, cursor string) (Page, error) {
	lines, err := a.store.Lines(index, store.Range{Before: cursor, Limit: PageSize + 1, Reverse: true})
	if err != nil {
		return Page{}, err
	}
	page := Page{}
	if len(lines) > PageSize {
		lines = lines[:PageSize]
		page.Next = parseLine(lines[PageSize-1]).position
	}
	page.Matches, err = a.matchesOf(player, lines)
	return page, err
}

// LastMatch gives the last match that a player finished, or nil.
func (a *Archive) LastMatch(player string) (*Match, error) {
	lines, err := a.store.Lines(historyIndex(player), store.Range{Limit: 1, Reverse: true})
	if len(lines) == 0 {
		return nil, err
	}
	matches, err := a.matchesOf(player, lines)
	if len(matches) == 0 {
		return nil, err
	}
	return &matches[0], err
}

// LastEnded gives the end of a player's last match, or 0. It reads no record.
func (a *Archive) LastEnded(player string) (at int64, err error) {
	lines, err := a.store.Lines(historyIndex(player), store.Range{Limit: 1, Reverse: true})
	if len(lines) > 0 {
		at, _ = store.CutStamp(lines[0])
	}
	return at, err
}

func (a *Archive) matchesOf(player string, lines []string) ([]Match, error) {
	matches := make([]Match, 0, len(lines))
	err := a.eachMatch(player, lines, func(m Match, _ []byte) error {
		matches = append(matches, m)
		return nil
	})
	return matches, err
}

// eachMatch visits the matches of some lines, with their records. It passes over a match that is being pruned, or from which the player is being erased.
func (a *Archive) eachMatch(player string, lines []string, visit func(m Match, data []byte) error) error {
	ids, private := make([]string, len(lines)), make([]bool, len(lines))
	for i, line := range lines {
		e := parseLine(line)
		ids[i], private[i] = e.match(), e.private
	}
	found, err := a.read(ids)
	for i, f := range found {
		if err == nil && slices.Contains(f.People(), player) {
			err = visit(Match{Header: f.Header, Forfeits: f.ReadForfeits(f.data), Private: private[i]}, f.data)
		}
	}
	return err
}
