package embedded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/store"
)

// What the data directory holds.
const (
	formatFile  = "FORMAT"
	lockFile    = "LOCK"
	databaseDir = "pebble"
	backupsDir  = "backups"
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
	if err := s.fs.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	s.lock, err = s.fs.Lock(s.fs.PathJoin(s.dir, lockFile))
	if _, cannotCreate := errors.AsType[*fs.PathError](err); cannotCreate || errors.Is(err, syscall.ENOLCK) {
		return err
	}
	if err != nil {
		return errors.New("another server is using it")
	}
	if len(version) == 0 {
		if err := s.writeFormat(s.dir); err != nil {
			return errors.Join(err, s.lock.Close())
		}
	}
	return nil
}

func (s *Store) readFile(path string) ([]byte, error) {
	f, err := s.fs.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, 64))
}

func (s *Store) writeFormat(dir string) error {
	f, err := s.fs.Create(s.fs.PathJoin(dir, formatFile), vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(f, store.Format)
	err = errors.Join(err, f.Sync(), f.Close())
	s.syncUpwards(dir)
	return err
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

// Backup writes a consistent copy of the running store, and gives its directory.
func (s *Store) Backup() (string, error) {
	if err := s.Ready(); err != nil {
		return "", err
	}
	dir := s.fs.PathJoin(s.dir, backupsDir, time.Now().UTC().Format("20060102T150405.000Z"))
	if err := s.db.Checkpoint(s.fs.PathJoin(dir, databaseDir), pebble.WithFlushedWAL()); err != nil {
		return "", err
	}
	return dir, s.writeFormat(dir)
}
