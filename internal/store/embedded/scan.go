package embedded

import (
	"errors"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

func (s *Store) get(key []byte) ([]byte, error) {
	value, closer, err := s.db.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return nil, store.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	return slices.Clone(value), nil
}

// under bounds an iterator to the keys that go on from this one.
func under(parent []byte) *pebble.IterOptions {
	return &pebble.IterOptions{LowerBound: slices.Concat(parent, []byte{'/'}), UpperBound: slices.Concat(parent, []byte{'/' + 1})}
}

// scan visits the keys under a parent in order, until visit returns false. It is given the rest of each key.
func (s *Store) scan(parent []byte, visit func(rest, value string) bool) error {
	it, err := s.db.NewIter(under(parent))
	if err != nil {
		return err
	}
	for ok := it.First(); ok && visit(string(it.Key()[len(parent)+1:]), string(it.Value())); {
		ok = it.Next()
	}
	return it.Close()
}
