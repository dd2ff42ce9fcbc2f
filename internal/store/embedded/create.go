package embedded

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

// fillBytes is about how much of a new store is in memory before it is written.
const fillBytes = 1 << 20

// harmless names what an empty directory may have: what a disk has at its top, and what a Create that was killed has left.
var harmless = []string{"lost+found", lockFile, scratchDir}

// Fill gives put every key of a new store. Put keeps neither argument.
type Fill func(put func(key, value []byte) error) error

// Create makes a store of the given format in a directory that is empty or not there. The store
// appears whole or not at all. After an error, the directories that Create made are gone again.
func Create(dir, format string, fill Fill) (err error) {
	if err := checkEmpty(dir); err != nil {
		return err
	}
	missing := missingDirs(dir)
	defer func() {
		for _, made := range missing {
			if err != nil {
				_ = os.Remove(made) // which leaves a directory that someone else has filled
			}
		}
	}()
	s := newStore(vfs.Default, timing.Now, dir, store.Config{})
	if err := s.lock(dir); err != nil {
		return err
	}
	err = s.fillLocked(format, fill)
	err = errors.Join(err, s.clearScratch(), s.unlock())
	if err != nil {
		_ = os.Remove(filepath.Join(dir, lockFile))
	}
	return err
}

func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if !slices.Contains(harmless, entry.Name()) {
			return fmt.Errorf("the directory is not empty (it has %q); name a new one, or move this one away first", entry.Name())
		}
	}
	return err
}

// missingDirs lists a directory and its parents, for as long as they are not there.
func missingDirs(dir string) (missing []string) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

// fillLocked builds the store in the scratch directory, and then moves it into place.
func (s *Store) fillLocked(format string, fill Fill) error {
	if err := errors.Join(checkEmpty(s.dir), s.clearScratch()); err != nil { // a server may have come and gone before the lock
		return err
	}
	draft := newStore(s.fs, timing.Now, filepath.Join(s.dir, scratchDir), s.cfg)
	defer draft.writers.Dismiss()
	if err := s.fs.MkdirAll(draft.databasePath(), 0o700); err != nil {
		return err
	}
	if err := s.writeFile(filepath.Join(draft.dir, formatFile), fmt.Appendln(nil, format)); err != nil {
		return err
	}
	if err := draft.openDB(); err != nil {
		return err
	}
	errFill := draft.load(fill)
	if err := cmp.Or(draft.closeDB(), errFill); err != nil {
		return err
	}
	defer s.syncUpwards(s.dir)
	// The database goes first, since a start finds the format of a database that has no format file.
	for _, name := range []string{databaseDir, formatFile} {
		if err := s.fs.Rename(filepath.Join(draft.dir, name), filepath.Join(s.dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) load(fill Fill) error {
	batch := s.db.NewBatch()
	write := func() error {
		full := batch
		batch = s.db.NewBatch()
		return s.untilFailure(func() error { return errors.Join(full.Commit(pebble.NoSync), full.Close()) })
	}
	err := fill(func(key, value []byte) error {
		set(batch, key, value)
		if batch.Len() < fillBytes {
			return nil
		}
		return write()
	})
	if err != nil {
		return err
	}
	return write()
}
