// Package embedded is the store of a single node: a Pebble database in a
// directory, with the queue and presence in memory.
//
// The keys, where a slash joins the parts:
//
//	j name position   an entry of a journal
//	H name            a journal's life and head
//	d kind key        when a job is due
//	o key             a document
//	i index text      a line of an index
//	x time key        when a document or a line expires
package embedded

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/crew"
	"github.com/parlor/parlor/internal/outside"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

var errClosed = store.Unavailable(errors.New("the store is closed"))

// Store is a [store.Store] in a directory.
type Store struct {
	// Set once.
	cfg      store.Config
	fs       vfs.FS
	dir      string
	readOnly bool // as a Source is
	locks    []io.Closer
	identity os.FileInfo // of a file that we hold open, or nil in a file system in memory
	clock    *clock
	// failed ends, with its cause, when the directory can take no more writes.
	failed context.Context
	fail   context.CancelCauseFunc
	// stop is closed when Close begins.
	stop      chan struct{}
	running   sync.WaitGroup
	writers   crew.Crew
	closeOnce func() error

	// dbMu is held for reading by withDB, and for writing to close or replace db.
	dbMu sync.RWMutex
	db   *pebble.DB

	// Owned by commitLoop.
	scratch []byte

	cluster
	pulse
	writes  writeQueue
	damage  damagedTables
	due     dueJobs
	unsaved unsavedJobs

	// sweeping is held for reading while a journal is in use.
	sweeping sync.RWMutex
	// writing makes the checking and replacing of documents one step.
	writing sync.Mutex
	// applying keeps a batch from overtaking the one that has taken the unsaved jobs.
	applying sync.Mutex
	attached sync.Map // name → *journal
}

// Open opens the store in a directory, which it makes if need be.
func Open(dir string, cfg store.Config) (*Store, error) {
	return openOn(outside.Files, timing.Now, dir, cfg)
}

// newStore opens and starts nothing.
func newStore(files vfs.FS, wall func() time.Time, dir string, cfg store.Config) *Store {
	s := &Store{
		cfg: cfg, fs: files, dir: dir, clock: newClock(wall),
		writes: writeQueue{wake: make(chan struct{}, 1)}, stop: make(chan struct{}),
		due: dueJobs{kinds: map[string]*jobList{}},
	}
	s.failed, s.fail = context.WithCancelCause(context.Background())
	s.closeOnce = sync.OnceValue(s.close)
	return s
}

func openOn(files vfs.FS, wall func() time.Time, dir string, cfg store.Config) (*Store, error) {
	s := newStore(files, wall, dir, cfg)
	for _, step := range []func() error{s.claim, s.clearScratch, s.checkManifest, s.repairLogs, s.openDB} {
		if err := step(); err != nil {
			s.writers.Dismiss()
			return nil, errors.Join(err, s.unlock())
		}
	}
	s.openCluster(cfg)
	s.beat()
	s.running.Go(s.commitLoop)
	s.running.Go(s.pulseLoop)
	s.running.Go(s.sweepLoop)
	return s, nil
}

// Close may overlap other calls, which then fail. After a failure it gives the cause.
func (s *Store) Close() error { return s.closeOnce() }

func (s *Store) close() error {
	defer s.writers.Dismiss()
	_ = s.sync() // for what waits for a commit; closeDB reports a failure
	close(s.stop)
	s.running.Wait()
	s.dbMu.Lock()
	defer s.dbMu.Unlock()
	return errors.Join(s.closeDB(), s.unlock())
}
