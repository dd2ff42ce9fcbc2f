package embedded

import (
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/cockroachdb/pebble/v2"
)

// Backup writes a consistent copy of the running store, and gives its directory.
func (s *Store) Backup() (string, error) {
	dir := s.fs.PathJoin(s.dir, backupsDir, time.Now().UTC().Format("20060102T150405.000Z"))
	if err := s.checkpoint(dir); err != nil {
		return "", err
	}
	return dir, s.writeFormat(dir)
}

// checkpoint makes a database in dir with all that has been written so far. It shares the tables by hard links.
func (s *Store) checkpoint(dir string) error {
	// A store whose disk is nearly full takes no writes, and is worth saving all the more.
	if err := s.sync(); err != nil && !errors.Is(err, errDiskFull) {
		return err
	}
	return s.withDB(func(db *pebble.DB) error {
		return s.untilFailure(func() error { return db.Checkpoint(s.fs.PathJoin(dir, databaseDir)) })
	})
}

// Snapshot visits every key in order, as all were at one moment. Visit must not keep its arguments.
// It may take as long as it likes: it is reading a checkpoint, so not even a rewrite waits for it.
func (s *Store) Snapshot(visit func(key, value []byte) error) error {
	dir := s.fs.PathJoin(s.dir, scratchDir, rand.Text())
	err := s.checkpoint(dir)
	if err == nil {
		err = s.readCheckpoint(dir, visit)
	}
	err = errors.Join(err, s.fs.RemoveAll(dir))
	if pebble.IsCorruptionError(err) {
		// The store repairs only the damage that its own reads meet.
		_ = s.read(func(db *pebble.DB) error { return eachKey(db, skipKey) })
		return fmt.Errorf("a file in the data directory is damaged; check the disk, and keep the earlier backups: %w", err)
	}
	return err
}

func (s *Store) readCheckpoint(dir string, visit func(key, value []byte) error) error {
	db, err := pebble.Open(s.fs.PathJoin(dir, databaseDir), &pebble.Options{
		FS: checkingFS{unlockedFS{s.fs}}, ReadOnly: true, Logger: newLogger(s.cfg.Log, func(error) {}),
		EventListener: &pebble.EventListener{DataCorruption: func(pebble.DataCorruptionInfo) {}},
		CacheSize:     1 << 20, // since no block is read twice
		MaxOpenFiles:  1,       // for as few as Pebble allows
	})
	if err != nil {
		return err
	}
	return errors.Join(eachKey(db, visit), db.Close())
}

func eachKey(db *pebble.DB, visit func(key, value []byte) error) error {
	it, err := db.NewIter(nil)
	if err != nil {
		return err
	}
	for more := it.First(); more; more = it.Next() {
		value, err := it.ValueAndErr()
		if err == nil {
			err = visit(it.Key(), value)
		}
		if err != nil {
			return errors.Join(err, it.Close())
		}
	}
	return it.Close()
}

func skipKey(_, _ []byte) error { return nil }

// clearScratch deletes what a process left that was killed during a snapshot or a restore.
func (s *Store) clearScratch() error { return s.fs.RemoveAll(s.fs.PathJoin(s.dir, scratchDir)) }
