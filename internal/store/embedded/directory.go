package embedded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
)

// What the data directory holds.
const (
	formatFile  = "FORMAT"
	lockFile    = "LOCK"
	databaseDir = "pebble"
	backupsDir  = "backups"
	damagedDir  = "damaged"
	// scratchDir has what a backup or a restore needs while it runs.
	scratchDir = "parlor-scratch"
)

// claim checks the directory's format before anything is written to it, and locks it.
func (s *Store) claim() error {
	version, err := s.readFile(s.fs.PathJoin(s.dir, formatFile))
	if len(version) > 0 {
		err = store.CheckFormat(string(version))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.lock(s.dir); err != nil {
		return err
	}
	// A database that has lost its format file may be of any format, and is left for the migration to mark.
	_, err = s.fs.Stat(s.databasePath())
	isNew := len(version) == 0 && errors.Is(err, fs.ErrNotExist)
	if err := s.lock(s.databasePath()); err != nil {
		return err
	}
	s.identity, _ = os.Stat(s.fs.PathJoin(s.databasePath(), lockFile))
	if isNew {
		return s.writeFormat(s.dir)
	}
	return nil
}

func (s *Store) lock(dir string) error {
	if err := s.fs.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock, err := s.fs.Lock(s.fs.PathJoin(dir, lockFile))
	if _, cannotCreate := errors.AsType[*fs.PathError](err); cannotCreate || errors.Is(err, syscall.ENOLCK) {
		return err
	}
	if err != nil {
		return errors.New("another server is using it")
	}
	s.locks = append(s.locks, lock)
	return nil
}

func (s *Store) unlock() (err error) {
	for _, lock := range slices.Backward(s.locks) {
		err = errors.Join(err, lock.Close())
	}
	return err
}

// unlockedFS keeps Pebble from locking its directory. The store holds that lock
// itself, because a database that has failed cannot be closed to release it.
type unlockedFS struct{ vfs.FS }

func (unlockedFS) Lock(string) (io.Closer, error) { return io.NopCloser(nil), nil }

// checkDirectory fails the store if its files have lost their names. Writes to
// such files succeed, and the next start would find none of them.
func (s *Store) checkDirectory() error {
	if s.identity != nil {
		found, err := os.Stat(s.fs.PathJoin(s.databasePath(), lockFile))
		if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(found, s.identity) {
			s.fail(fmt.Errorf("the data directory %s was deleted, moved or replaced while in use", s.dir))
		}
	}
	return s.failure()
}

func (s *Store) readFile(path string) ([]byte, error) {
	f, err := s.fs.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(f)
}

// replaceDamaged puts new content in a file's place at one stroke, and keeps a copy of the old.
func (s *Store) replaceDamaged(path string, content []byte) error {
	kept, fresh := s.fs.PathJoin(s.dir, damagedDir), s.fs.PathJoin(s.dir, "repaired.tmp")
	if err := s.fs.MkdirAll(kept, 0o700); err != nil {
		return err
	}
	if err := vfs.Copy(s.fs, path, s.fs.PathJoin(kept, s.fs.PathBase(path))); err != nil {
		return err
	}
	if err := s.writeFile(fresh, content); err != nil {
		return err
	}
	defer s.syncUpwards(s.databasePath())
	return s.fs.Rename(fresh, path)
}

func (s *Store) writeFile(path string, content []byte) error {
	f, err := s.fs.Create(path, vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	return errors.Join(err, f.Sync(), f.Close())
}

func (s *Store) writeFormat(dir string) error {
	defer s.syncUpwards(dir)
	return s.writeFile(s.fs.PathJoin(dir, formatFile), fmt.Appendln(nil, store.Format))
}

// syncUpwards makes a new directory, and any made to hold it, survive a power
// cut. It passes over those that it may not open, which it cannot have made.
func (s *Store) syncUpwards(dir string) {
	for below := ""; dir != below; below, dir = dir, s.fs.PathDir(dir) {
		if d, err := s.fs.OpenDir(dir); err == nil {
			_ = d.Sync()
			_ = d.Close()
		}
	}
}

// Exists reports whether a store has been made in a directory.
func Exists(dir string) bool {
	_, err := os.Stat(vfs.Default.PathJoin(dir, databaseDir))
	return err == nil
}

// HasKeys reports whether a data directory is seen to hold a key with one of these prefixes. It changes nothing there, and takes no lock.
func HasKeys(dir string, prefixes ...string) bool {
	db, err := pebble.Open(vfs.Default.PathJoin(dir, databaseDir), &pebble.Options{
		FS: checkingFS{unlockedFS{vfs.Default}}, ReadOnly: true, Logger: newLogger(zerolog.Nop(), func(error) {}),
	})
	if err != nil {
		return false
	}
	defer db.Close()
	it, err := db.NewIter(nil)
	if err != nil {
		return false
	}
	defer it.Close()
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return it.SeekGE([]byte(prefix)) && strings.HasPrefix(string(it.Key()), prefix)
	})
}
