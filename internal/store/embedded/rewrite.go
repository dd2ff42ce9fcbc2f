package embedded

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// Rewrite leaves nothing that has been deleted or overwritten in the database's files.
// Other calls go on meanwhile, but for a moment at the end.
func (s *Store) Rewrite(ctx context.Context) error {
	if err := s.sync(); err != nil { // for the jobs that have been deleted
		return err
	}
	journals, err := s.lastChanges(store.Range{})
	if err != nil {
		return err
	}
	if err := s.deleteEach(slices.Collect(maps.Keys(journals)), s.deleteCutEntries); err != nil {
		return err
	}
	err = s.withDB(func(db *pebble.DB) error {
		return s.untilFailure(func() error { return db.Compact(ctx, []byte{1}, []byte{0xff}, false) })
	})
	if err != nil {
		return err
	}
	// Pebble keeps its old logs to write over them, and deletes them only as it opens.
	s.dbMu.Lock()
	defer s.dbMu.Unlock()
	if err := s.usable(); err != nil {
		return err
	}
	return store.Unavailable(s.reopenDB(func() {}))
}

// deleteCutEntries deletes what is left of a journal's entries from before its last cut. The caller holds sweeping.
func (s *Store) deleteCutEntries(name string) error {
	var keys [][]byte
	first := int64(-1)
	err := s.scan(key("j", name), func(position, value string) bool {
		e, damage := store.ParseEntry(value)
		switch {
		case damage != nil: // a damaged journal is left as it is
			return false
		case first < 0:
			first = e.Seq
		case e.Seq < first:
			keys = append(keys, key("j", name, position))
		}
		return true
	})
	if err != nil || len(keys) == 0 {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) {
		for _, k := range keys {
			remove(b, k)
		}
	})
}

// reopenDB closes the database for the time that a function takes. The caller holds dbMu. An error has failed the store.
func (s *Store) reopenDB(meanwhile func()) error {
	if err := s.closeDB(); err != nil {
		s.failWrite(err)
		return err
	}
	meanwhile()
	err := s.openDB()
	if err != nil {
		s.fail(fmt.Errorf("cannot reopen the data directory: %w", err))
	}
	return err
}
