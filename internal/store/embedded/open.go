// Package embedded is the store of a single node: a Pebble database in a
// directory, with the queue and presence in memory.
//
// The keys, where a slash joins the parts:
//
//	j room position   an entry of a journal
//	s player room     when a seat was noted
//	m match           a record
//	t place           a filing, by the time of its end
//	h player place    a line of a history
//	p game player     a standing, and when it last changed
//	r game rank       the same, in the leaderboard's order
package embedded

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
)

// Store is a [store.Store] in a directory.
type Store struct {
	// Set once.
	cfg     store.Config
	fs      vfs.FS
	dir     string
	db      *pebble.DB
	lock    io.Closer
	opened  time.Time
	writes  chan *write
	stop    chan struct{}
	running sync.WaitGroup

	// Owned by commitLoop.
	scratch []byte

	lobby
	pulse

	// sweeping is held for reading while a journal or a seat's note is in use.
	sweeping sync.RWMutex
	// counting is held from reading standings until they are written.
	counting sync.Mutex
	attached sync.Map // room → *journal
}

// Open opens the store in a directory, which it makes if need be.
func Open(dir string, cfg store.Config) (*Store, error) { return openOn(vfs.Default, dir, cfg) }

func openOn(files vfs.FS, dir string, cfg store.Config) (*Store, error) {
	s := &Store{cfg: cfg, fs: files, dir: dir, opened: time.Now(), writes: make(chan *write, 1024), stop: make(chan struct{})}
	if err := s.claim(); err != nil {
		return nil, err
	}
	options := &pebble.Options{
		FS:                 files,
		FormatMajorVersion: pebble.FormatVirtualSSTables, // raising it cannot be undone
		Logger:             logger{cfg.Log},
		MaxOpenFiles:       100,
	}
	// A start replays the manifest and opens every table, so the first is kept short and the others few.
	options.MaxManifestFileSize = 16 << 10
	options.TargetFileSizes[0] = 4 << 20
	options.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	options.Experimental.SpanPolicyFunc = fileForEachKind
	var err error
	if s.db, err = pebble.Open(files.PathJoin(dir, databaseDir), options); err != nil {
		return nil, errors.Join(err, s.lock.Close())
	}
	s.openLobby(cfg)
	s.beat()
	s.running.Go(s.commitLoop)
	s.running.Go(s.pulseLoop)
	s.running.Go(s.sweepLoop)
	return s, nil
}

// fileForEachKind ends a table where the keys' first letter changes. Records
// come in order, so theirs then overlap nothing and are never rewritten.
func fileForEachKind(first []byte) (policy pebble.SpanPolicy, end []byte, err error) {
	return policy, []byte{first[0] + 1}, nil
}

// Close must come after every other call has returned.
func (s *Store) Close() error {
	close(s.stop)
	s.running.Wait()
	return errors.Join(s.db.Close(), s.lock.Close())
}

// now follows the monotonic clock, so that setting the machine's clock costs no player time.
func (s *Store) now() int64 { return s.opened.Add(time.Since(s.opened)).UnixMilli() }

// logger gives Pebble's messages to the server's log.
type logger struct{ log zerolog.Logger }

func (logger) Infof(string, ...any) {}

func (l logger) Errorf(format string, args ...any) { l.log.Error().Msgf(format, args...) }

// Fatalf follows a failed write, after which the database cannot go on.
func (l logger) Fatalf(format string, args ...any) {
	l.log.WithLevel(zerolog.FatalLevel).Str("error", fmt.Sprintf(format, args...)).
		Msg("stopping, because a write to the data directory failed; every acknowledged move is stored")
	os.Exit(1)
}
