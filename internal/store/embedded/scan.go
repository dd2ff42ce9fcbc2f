package embedded

import (
	"errors"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// read is withDB for a read that can be repeated, which it is after a repair of any damage that it meets.
func (s *Store) read(look func(*pebble.DB) error) error {
	for {
		before := s.damage.repairs.Load()
		err := s.withDB(look)
		if !pebble.IsCorruptionError(err) {
			return store.Unavailable(err)
		}
		s.repairTables()
		if s.damage.repairs.Load() == before {
			return store.Unavailable(err)
		}
	}
}

// get gives nil if there is no such key.
func (s *Store) get(key []byte) (value []byte, err error) {
	err = s.read(func(db *pebble.DB) error {
		borrowed, closer, err := db.Get(key)
		if errors.Is(err, pebble.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		value = slices.Clone(borrowed)
		return closer.Close()
	})
	return value, err
}

// getAll is get for any number of keys. Several share an iterator, which opens each table once.
func (s *Store) getAll(keys [][]byte) (values [][]byte, err error) {
	values = make([][]byte, len(keys))
	if len(keys) <= 4 {
		for i := 0; i < len(keys) && err == nil; i++ {
			values[i], err = s.get(keys[i])
		}
		return values, err
	}
	return values, s.read(func(db *pebble.DB) error {
		it, err := db.NewIter(&pebble.IterOptions{UseL6Filters: true})
		if err != nil {
			return err
		}
		for i := 0; i < len(keys) && it.Error() == nil; i++ {
			if it.SeekPrefixGE(keys[i]) {
				values[i] = slices.Clone(it.Value())
			}
		}
		return it.Close()
	})
}

// under bounds an iterator to the keys that go on from this one.
func under(parent []byte) *pebble.IterOptions {
	return &pebble.IterOptions{LowerBound: slices.Concat(parent, []byte{'/'}), UpperBound: slices.Concat(parent, []byte{'/' + 1})}
}

// scan visits all the keys under a parent, as walk does.
func (s *Store) scan(parent []byte, visit func(rest, value string) bool) error {
	return s.walk(parent, store.Range{}, visit)
}

// walk visits a range of the keys under a parent, until visit returns false. A Limit of 0 is none.
// Visit is given the rest of each key, and must not call the store.
func (s *Store) walk(parent []byte, part store.Range, visit func(rest, value string) bool) error {
	first, next, reached := (*pebble.Iterator).First, (*pebble.Iterator).Next, &part.After
	if part.Reverse {
		first, next, reached = (*pebble.Iterator).Last, (*pebble.Iterator).Prev, &part.Before
	}
	visited := 0
	return s.read(func(db *pebble.DB) error { // after a repair it goes on from where it had reached
		if part.Before != "" && part.After >= part.Before {
			return nil
		}
		bounds := under(parent)
		if part.After != "" {
			bounds.LowerBound = key(string(parent), part.After+"\x00")
		}
		if part.Before != "" {
			bounds.UpperBound = key(string(parent), part.Before)
		}
		it, err := db.NewIter(bounds)
		if err != nil {
			return err
		}
		for more := first(it); more; more = next(it) {
			*reached = string(it.Key()[len(parent)+1:])
			visited++
			if !visit(*reached, string(it.Value())) || visited == part.Limit {
				break
			}
		}
		return it.Close()
	})
}
