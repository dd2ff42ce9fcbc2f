package embedded

import (
	"encoding/json"
	"errors"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// storedStanding is a standing, and when its player last finished a match that counted.
type storedStanding struct {
	store.Standing
	Played int64 `json:"played"`
}

// File implements [store.Archive]. It does not wait for the disk: what is written after it, such as the
// end of the match's reminder, cannot get there first.
func (s *Store) File(f store.Filing) error {
	if err := s.Ready(); err != nil || f.Outlived(s.Now(), s.cfg.Keep) {
		return err
	}
	defer s.syncSoon()
	if len(f.Counted) > 0 {
		return s.count(f)
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) { file(b, f) })
}

func file(b *pebble.Batch, f store.Filing) {
	set(b, key("m", f.Match), f.Record)
	set(b, key("t", f.Place()), encode(f))
	for _, player := range f.Listed {
		set(b, key("h", segment(player), f.Place()), []byte(f.HistoryLine()))
	}
	index(b, nil, f.PrivateLines())
}

func unfile(b *pebble.Batch, f store.Filing) {
	remove(b, key("m", f.Match))
	remove(b, key("t", f.Place()))
	for _, player := range f.Listed {
		remove(b, key("h", segment(player), f.Place()))
	}
	index(b, f.PrivateLines(), nil)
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
func (s *Store) History(player, before string, n int) (places []string, err error) {
	err = s.walk(key("h", segment(player)), before, backward, n, func(place, _ string) { places = append(places, place) })
	return places, err
}

// Leaderboard implements [store.Archive].
func (s *Store) Leaderboard(game string, n int) ([]store.Standing, error) {
	return first[store.Standing](s, key("r", game), n)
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
