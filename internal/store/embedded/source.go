package embedded

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

const repairAdvice = "start a server on it once, which repairs what it can, or restore a backup"

// Source is the directory of a stopped store. It is only read, and no server can start on it meanwhile.
type Source struct{ s *Store }

// OpenSource gives a source that the caller must close.
func OpenSource(dir string) (Source, error) {
	s := &Store{fs: vfs.Default, dir: dir, clock: newClock(timing.Now), readOnly: true}
	s.failed, s.fail = context.WithCancelCause(context.Background())
	for _, step := range []func() error{s.claimToRead, s.checkManifest, s.repairLogs, s.openToRead} {
		if err := step(); err != nil {
			return Source{}, errors.Join(err, s.unlock())
		}
	}
	return Source{s}, nil
}

func (s *Store) claimToRead() error {
	if _, err := s.fs.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such directory")
	}
	version, err := s.readFile(s.fs.PathJoin(s.dir, formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it holds no store; give the directory that the server had as --data")
	}
	if err := cmp.Or(err, store.CheckFormat(string(version))); err != nil {
		return err
	}
	lock, err := lockToRead(s.fs.PathJoin(s.dir, lockFile))
	switch _, cannotOpen := errors.AsType[*fs.PathError](err); {
	case err == nil:
		s.locks = append(s.locks, lock)
	case !cannotOpen:
		return errors.New("a running server is using it; stop that first")
	case !errors.Is(err, fs.ErrNotExist): // a backup has no lock
		return err
	}
	return nil
}

func (s *Store) openToRead() (err error) {
	s.db, err = pebble.Open(s.databasePath(), &pebble.Options{
		FS: checkingFS{unlockedFS{s.fs}}, ReadOnly: true, Logger: newLogger(s.cfg.Log, s.fail), MaxOpenFiles: 100,
		EventListener: &pebble.EventListener{DataCorruption: func(pebble.DataCorruptionInfo) {}},
	})
	return err
}

// Close lets a server have the directory again.
func (from Source) Close() error { return errors.Join(from.s.db.Close(), from.s.unlock()) }
