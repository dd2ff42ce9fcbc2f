package embedded

import (
	"errors"
	"slices"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
)

// pebbleFormat is what every release has written. Raising it cannot be undone,
// and the repairs know the tables and logs of this format alone.
const pebbleFormat = pebble.FormatVirtualSSTables

func (s *Store) databasePath() string { return s.fs.PathJoin(s.dir, databaseDir) }

func (s *Store) openDB() error {
	options := &pebble.Options{
		FS:                 haltingFS{checkingFS{unlockedFS{s.fs}}, s},
		FormatMajorVersion: pebbleFormat,
		Logger:             newLogger(s.cfg.Log, s.halt),
		EventListener:      &pebble.EventListener{DataCorruption: s.damage.note},
		MaxOpenFiles:       100,
		// The tables in memory count against the cache, and alone fill one of the default size.
		CacheSize: 32 << 20,
		// By default every second flush rewrites the journals and the latest records.
		L0CompactionThreshold: 8,
		L0StopWritesThreshold: 24,
	}
	// A start replays the manifest and opens every table, so the first is kept short and the others few.
	options.MaxManifestFileSize = 16 << 10
	options.TargetFileSizes[0] = 4 << 20
	options.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	options.Experimental.SpanPolicyFunc = fileForEachKind
	return s.untilFailure(func() (err error) {
		s.db, err = pebble.Open(s.databasePath(), options)
		return err
	})
}

// fileForEachKind ends a table where the keys' first letter changes, and among documents where the first letter of
// their kind does. Documents that come in order, as records do, then overlap nothing and are never rewritten.
func fileForEachKind(first []byte) (policy pebble.SpanPolicy, end []byte, err error) {
	length := 1
	if len(first) > 2 && first[0] == 'o' {
		length = 3
	}
	end = slices.Clone(first[:length])
	end[length-1]++
	return policy, end, nil
}

// closeDB moves all that is in Pebble's log into tables, so that nothing then depends on the log.
func (s *Store) closeDB() error {
	return s.untilFailure(func() error { return errors.Join(s.db.Flush(), s.db.Close()) })
}

// withDB is the only way to the database, which stays open until use returns.
// It must not be called again from within use.
func (s *Store) withDB(use func(*pebble.DB) error) error {
	s.dbMu.RLock()
	defer s.dbMu.RUnlock()
	if err := s.usable(); err != nil {
		return err
	}
	return use(s.db)
}

// usable gives the reason why the store will never serve again, or nil.
func (s *Store) usable() error {
	select {
	case <-s.stop:
		return errClosed
	case <-s.failed.Done():
		return s.failure()
	default:
		return nil
	}
}
