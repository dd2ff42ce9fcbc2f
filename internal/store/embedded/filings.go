package embedded

import (
	"encoding/json"
	"errors"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// What is done to matches after they have been filed.

const pruneBatch = 200

// Filings implements [store.Archive].
func (s *Store) Filings(after string, n int) (filings []store.Filing, err error) {
	var texts []string
	if err := s.walk(key("t"), after, forward, n, func(_, text string) { texts = append(texts, text) }); err != nil {
		return nil, err
	}
	filings = make([]store.Filing, len(texts))
	for i := range filings {
		f := &filings[i]
		if err := json.Unmarshal([]byte(texts[i]), f); err != nil {
			return nil, err
		}
		if f.Record, err = s.Record(f.Match); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return filings, nil
}

// Filing implements [store.Archive]. A record that damage has taken is empty.
func (s *Store) Filing(place string) (f store.Filing, err error) {
	data, err := s.get(key("t", place))
	if err != nil {
		return f, err
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return f, err
	}
	if f.Record, err = s.Record(f.Match); err != nil && !errors.Is(err, store.ErrNotFound) {
		return f, err
	}
	for _, player := range f.Listed { // one who is being erased may have no line
		if data, err = s.get(key("h", segment(player), place)); !errors.Is(err, store.ErrNotFound) {
			_, f.Summary = store.SplitHistoryLine(string(data))
			return f, err
		}
	}
	return f, nil
}

// Amend implements [store.Archive].
func (s *Store) Amend(f store.Filing) error {
	return s.commit(newWrite(func(b *pebble.Batch) { file(b, f) }))
}

// Unlist implements [store.Archive].
func (s *Store) Unlist(player, place string) error {
	return s.commit(newWrite(func(b *pebble.Batch) {
		remove(b, key("h", segment(player), place))
		remove(b, key("i", segment(store.PrivateIndex(player)), place))
	}))
}

// DropStanding implements [store.Archive].
func (s *Store) DropStanding(game, player string, since int64) error {
	return s.dropStandings(store.Filing{Game: game, Ended: since, Counted: []store.Standing{{Player: store.Player{ID: player}}}})
}

// dropStandings drops those of a match's players who have not played since.
func (s *Store) dropStandings(f store.Filing) error {
	s.counting.Lock()
	defer s.counting.Unlock()
	standings, err := s.standings(f)
	if err = errors.Join(err, s.Ready()); err != nil {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) {
		for _, t := range standings {
			if t.Played <= f.Ended {
				remove(b, key("p", f.Game, t.ID))
				remove(b, key("r", f.Game, t.Rank()))
			}
		}
	})
}

// Prune implements [store.Archive].
func (s *Store) Prune() (more bool, err error) {
	oldest, err := first[store.Filing](s, key("t"), pruneBatch)
	if err != nil {
		return false, err
	}
	now := s.Now()
	for _, f := range oldest {
		if !f.Outlived(now, s.cfg.Keep) {
			return false, nil
		}
		if err := s.drop(f); err != nil {
			return false, err
		}
	}
	return len(oldest) == pruneBatch, nil
}

func (s *Store) drop(f store.Filing) (err error) {
	if f.Record, err = s.Record(f.Match); err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if err := s.dropStandings(f); err != nil {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) { unfile(b, f) })
}
