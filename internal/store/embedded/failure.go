package embedded

import (
	"context"
	"fmt"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
)

// Pebble cannot go on after a failed write, and ends the process: by its logger, or by a
// panic that no caller can recover. So it is never told. The goroutine that met the
// failure is halted for good, and so is each that would write after it. The store's callers
// stop waiting for them, and the directory is left as a crash would leave it.

// halt returns only if neither this write nor an earlier one has failed.
func (s *Store) halt(err error) {
	if err != nil {
		s.failWrite(err)
	}
	if s.failed.Err() != nil {
		select {}
	}
}

func (s *Store) failWrite(cause error) {
	s.fail(fmt.Errorf("a write to the data directory failed: %w", cause))
}

// failure gives the reason why the directory can take no more writes, or nil.
func (s *Store) failure() error { return store.Unavailable(context.Cause(s.failed)) }

// untilFailure makes a call that may write, on a goroutine that may be halted.
func (s *Store) untilFailure(call func() error) error {
	if s.failed.Err() != nil {
		return s.failure()
	}
	done := make(chan error, 1)
	s.writers.Go(func() { done <- call() })
	select {
	case err := <-done:
		return err
	case <-s.failed.Done():
		return s.failure()
	}
}

func (s *Store) reportFailure() {
	cause := context.Cause(s.failed)
	s.cfg.Log.Error().Err(cause).Str("data", s.dir).Msg("nothing more can be stored; put the cause right and restart")
	s.cfg.OnOutage()
	if s.cfg.OnFailure != nil {
		go s.cfg.OnFailure(cause) // which may call Close, and Close waits for this goroutine
	}
}

// logger gives Pebble's messages to the server's log.
type logger struct {
	log  zerolog.Logger
	halt func(error)
}

// newLogger samples the log, since Pebble retries its background work without a pause.
func newLogger(log zerolog.Logger, halt func(error)) logger {
	return logger{log.Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second}), halt}
}

func (logger) Infof(string, ...any)                {}
func (l logger) Errorf(format string, args ...any) { l.log.Error().Msgf(format, args...) }
func (l logger) Fatalf(format string, args ...any) { l.halt(fmt.Errorf(format, args...)) }

// haltingFS halts at a failed write to the database's files. A compaction and a
// backup get their errors as usual, because the database goes on without them.
type haltingFS struct {
	vfs.FS
	s *Store
}

func (h haltingFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	h.s.halt(nil)
	f, err := h.FS.Create(name, category)
	if category == "pebble-compaction" {
		return f, err
	}
	return h.watch(h.PathDir(name), f, err)
}

func (h haltingFS) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	h.s.halt(nil)
	f, err := h.FS.ReuseForWrite(old, name, category)
	return h.watch(h.PathDir(name), f, err)
}

func (h haltingFS) OpenDir(name string) (vfs.File, error) {
	f, err := h.FS.OpenDir(name)
	return h.watch(name, f, err)
}

func (h haltingFS) watch(dir string, f vfs.File, err error) (vfs.File, error) {
	if dir != h.s.databasePath() {
		return f, err
	}
	h.s.halt(err)
	return haltingFile{f, h.s}, nil
}

type haltingFile struct {
	vfs.File
	s *Store
}

func (f haltingFile) do(write func() error) error {
	f.s.halt(nil)
	f.s.halt(write())
	return nil
}

func (f haltingFile) Sync() error     { return f.do(f.File.Sync) }
func (f haltingFile) SyncData() error { return f.do(f.File.SyncData) }
func (f haltingFile) Close() error    { return f.do(f.File.Close) }

func (f haltingFile) Write(p []byte) (n int, err error) {
	f.s.halt(nil)
	n, err = f.File.Write(p)
	f.s.halt(err)
	return n, nil
}

func (f haltingFile) SyncTo(length int64) (full bool, err error) {
	full, err = f.File.SyncTo(length)
	f.s.halt(err)
	return full, nil
}

// Stat is a step in reusing a log.
func (f haltingFile) Stat() (vfs.FileInfo, error) {
	info, err := f.File.Stat()
	f.s.halt(err)
	return info, nil
}
