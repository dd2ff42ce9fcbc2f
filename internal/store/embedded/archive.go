package embedded

import (
	"encoding/json"
	"errors"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

const pruneBatch = 200

// storedStanding is a standing, and when its player last finished a match that counted.
type storedStanding struct {
	store.Standing
	Played int64 `json:"played"`
}

// File implements [store.Archive].
func (s *Store) File(f store.Filing) error {
	if f.Outlived(s.Now(), s.cfg.Keep) {
		return nil
	}
	if len(f.Counted) == 0 {
		return s.commit(newWrite(func(b *pebble.Batch) { file(b, f) }))
	}
	if err := s.count(f); err != nil {
		return err
	}
	return s.commit(newWrite(func(b *pebble.Batch) { _ = b.LogData(nil, nil) })) // for its sync
}

func file(b *pebble.Batch, f store.Filing) {
	set(b, key("m", f.Match), f.Record)
	set(b, key("t", f.Place()), encode(f))
	for _, player := range f.Listed {
		set(b, key("h", player, f.Place()), []byte(f.HistoryLine()))
	}
}

// count files a match in one batch with its standings, so its record is the mark that it has counted.
func (s *Store) count(f store.Filing) error {
	s.counting.Lock()
	defer s.counting.Unlock()
	if _, err := s.Record(f.Match); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	standings, err := s.standings(f)
	if err = errors.Join(err, s.Ready()); err != nil {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) {
		file(b, f)
		for i, t := range standings {
			remove(b, key("r", f.Game, t.Rank()))
			add := f.Counted[i]
			t.Player, t.Played = add.Player, max(t.Played, f.Ended)
			t.Won, t.Lost, t.Draw = t.Won+add.Won, t.Lost+add.Lost, t.Draw+add.Draw
			set(b, key("p", f.Game, t.ID), encode(t))
			set(b, key("r", f.Game, t.Rank()), encode(t.Standing))
		}
	})
}

// standings reads the standings that a match counts towards.
func (s *Store) standings(f store.Filing) ([]storedStanding, error) {
	standings := make([]storedStanding, len(f.Counted))
	for i, player := range f.Counted {
		standings[i].ID = player.ID
		data, err := s.get(key("p", f.Game, player.ID))
		if err == nil {
			err = json.Unmarshal(data, &standings[i])
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return standings, nil
}

// Record implements [store.Archive].
func (s *Store) Record(match string) ([]byte, error) { return s.get(key("m", match)) }

// Records implements [store.Archive].
func (s *Store) Records(matches []string) (records [][]byte, err error) {
	records = make([][]byte, len(matches))
	for i, match := range matches {
		if records[i], err = s.Record(match); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return records, nil
}

// History implements [store.Archive].
func (s *Store) History(player, cursor string) (store.Page, error) {
	bounds := under(key("h", player))
	if cursor != "" {
		bounds.UpperBound = key("h", player, cursor)
	}
	var lines []string
	err := s.read(func(db *pebble.DB) error {
		it, err := db.NewIter(bounds)
		if err != nil {
			return err
		}
		lines = nil
		for ok := it.Last(); ok && len(lines) <= store.PageSize; ok = it.Prev() {
			lines = append(lines, string(it.Value()))
		}
		return it.Close()
	})
	return store.NewPage(lines), err
}

// Leaderboard implements [store.Archive].
func (s *Store) Leaderboard(game string) ([]store.Standing, error) {
	return first[store.Standing](s, key("r", game), store.BoardSize)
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

func (s *Store) drop(f store.Filing) error {
	s.counting.Lock()
	defer s.counting.Unlock()
	standings, err := s.standings(f)
	if err = errors.Join(err, s.Ready()); err != nil {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) {
		remove(b, key("m", f.Match))
		remove(b, key("t", f.Place()))
		for _, player := range f.Listed {
			remove(b, key("h", player, f.Place()))
		}
		for _, t := range standings {
			if t.Played <= f.Ended {
				remove(b, key("p", f.Game, t.ID))
				remove(b, key("r", f.Game, t.Rank()))
			}
		}
	})
}

// first decodes the first n values under a key.
func first[T any](s *Store, parent []byte, n int) (values []T, err error) {
	var damage error
	err = s.scan(parent, func(_, text string) bool {
		var value T
		damage = json.Unmarshal([]byte(text), &value)
		values = append(values, value)
		return damage == nil && len(values) < n
	})
	return values, errors.Join(err, damage)
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // of strings and numbers alone
	return data
}
