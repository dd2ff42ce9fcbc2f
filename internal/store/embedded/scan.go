package embedded

import (
	"errors"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// read is withDB for a look that can be repeated, which it is after a repair of any damage that it meets.
func (s *Store) read(look func(*pebble.DB) error) error {
	for {
		before := s.damage.repairs.Load()
		err := s.withDB(look)
		if !pebble.IsCorruptionError(err) {
			return err
		}
		if s.repairTables(); s.damage.repairs.Load() == before {
			return err
		}
	}
}

func (s *Store) get(key []byte) (value []byte, err error) {
	err = s.read(func(db *pebble.DB) error {
		borrowed, closer, err := db.Get(key)
		if err != nil {
			return err
		}
		value = slices.Clone(borrowed)
		return closer.Close()
	})
	if errors.Is(err, pebble.ErrNotFound) {
		return nil, store.ErrNotFound
	}
	return value, err
}

// under bounds an iterator to the keys that go on from this one.
func under(parent []byte) *pebble.IterOptions {
	return &pebble.IterOptions{LowerBound: slices.Concat(parent, []byte{'/'}), UpperBound: slices.Concat(parent, []byte{'/' + 1})}
}

// scan visits the keys under a parent in order, until visit returns false.
// Visit is given the rest of each key, and must not call the store.
func (s *Store) scan(parent []byte, visit func(rest, value string) bool) error {
	bounds := under(parent)
	next := slices.Clone(bounds.LowerBound) // where to go on after a repair
	return s.read(func(db *pebble.DB) error {
		it, err := db.NewIter(bounds)
		if err != nil {
			return err
		}
		for ok := it.SeekGE(next); ok && visit(string(it.Key()[len(parent)+1:]), string(it.Value())); ok = it.Next() {
			next = append(append(next[:0], it.Key()...), 0)
		}
		return it.Close()
	})
}

type direction bool

const forward, backward direction = false, true

// walk visits up to n of the keys under a parent, from just past one of them, or from the end if that is empty.
func (s *Store) walk(parent []byte, past string, way direction, n int, visit func(rest, value string)) error {
	return s.read(func(db *pebble.DB) error { // after a repair it goes on from where it was
		bounds := under(parent)
		first, next := (*pebble.Iterator).First, (*pebble.Iterator).Next
		if way == backward {
			first, next = (*pebble.Iterator).Last, (*pebble.Iterator).Prev
		}
		switch edge := key(string(parent), past); {
		case past == "":
		case way == backward:
			bounds.UpperBound = edge
		default:
			bounds.LowerBound = slices.Concat(edge, []byte{0})
		}
		it, err := db.NewIter(bounds)
		if err != nil {
			return err
		}
		for ok := first(it); ok && n > 0; ok = next(it) {
			past, n = string(it.Key()[len(parent)+1:]), n-1
			visit(past, string(it.Value()))
		}
		return it.Close()
	})
}
