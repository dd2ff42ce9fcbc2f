package embedded

import (
	"errors"
	"runtime"
	"strings"
	"sync"

	"github.com/cockroachdb/pebble/v2"
)

// write is a change that waits for the next commit.
type write struct {
	change func(*pebble.Batch)
	done   chan error
}

func newWrite(change func(*pebble.Batch)) *write { return &write{change, make(chan error, 1)} }

// writeQueue has the writes that wait for the next commit.
type writeQueue struct {
	wake chan struct{}

	// Guarded by mu.
	mu      sync.Mutex
	waiting []*write
	owed    bool // a lazy write needs the next commit, even if nothing waits for it
	closed  bool
}

// owe has the next commit made, whenever that is.
func (q *writeQueue) owe() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.owed = true
}

// add leaves a write for the next commit, whenever that is.
func (q *writeQueue) add(w *write) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		w.done <- errClosed
	} else {
		q.waiting = append(q.waiting, w)
	}
}

// flush brings that commit on.
func (q *writeQueue) flush() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// take leaves an empty list in place of the one that it gives.
func (q *writeQueue) take(empty []*write, closing bool) (group []*write, needed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	group, needed = q.waiting, q.owed || len(q.waiting) > 0
	q.waiting, q.owed, q.closed = empty, false, closing
	return group, needed
}

// commit returns nil once the write, and everything written before it, is on the disk.
func (s *Store) commit(w *write) error {
	if err := s.Ready(); err != nil {
		return err
	}
	s.writes.add(w)
	s.writes.flush()
	return <-w.done
}

// sync returns nil once all that has been written is on the disk.
func (s *Store) sync() error { return s.commit(newWrite(func(*pebble.Batch) {})) }

// commitLoop gives one sync to all the writes that came during the last.
func (s *Store) commitLoop() {
	var group []*write
	for closing := false; !closing; {
		select {
		case <-s.stop:
			closing = true // and the last group fails
		case <-s.writes.wake:
		}
		// Go runs a goroutine that has just been woken ahead of all others. Without
		// this, each sync would be for the first of many rooms that are about to write.
		runtime.Gosched()
		var needed bool
		if group, needed = s.writes.take(group[:0], closing); !needed {
			continue
		}
		err := s.apply(pebble.Sync, func(b *pebble.Batch) {
			_ = b.LogData(nil, nil) // since Pebble would not sync an empty batch
			for _, w := range group {
				w.change(b)
			}
		})
		if err == nil {
			err = s.checkDirectory()
		}
		for _, w := range group {
			w.done <- err
		}
		clear(group)
	}
}

// apply writes a batch. The change must not call the store.
func (s *Store) apply(durability *pebble.WriteOptions, change func(*pebble.Batch)) error {
	return s.withDB(func(db *pebble.DB) error {
		b := db.NewBatch()
		change(b)
		return s.untilFailure(func() error {
			err := s.applyWithJobs(db, b, durability)
			if err == nil && durability.Sync {
				err = b.SyncWait()
			}
			return errors.Join(err, b.Close())
		})
	})
}

// applyWithJobs adds the unsaved jobs to a batch, and applies it before any later batch. It does not wait for the disk.
func (s *Store) applyWithJobs(db *pebble.DB, b *pebble.Batch, durability *pebble.WriteOptions) error {
	s.applying.Lock()
	defer s.applying.Unlock()
	s.unsaved.moveTo(b)
	if durability.Sync {
		return db.ApplyNoSyncWait(b, durability)
	}
	return db.Apply(b, durability)
}

// set and remove cannot fail on a batch without an index.
func set(b *pebble.Batch, key, value []byte) { _ = b.Set(key, value, nil) }
func remove(b *pebble.Batch, key []byte)     { _ = b.Delete(key, nil) }

func key(parts ...string) []byte { return appendKey(make([]byte, 0, 64), parts...) }

func appendKey(k []byte, parts ...string) []byte {
	for _, part := range parts {
		k = append(append(k, part...), '/')
	}
	return k[:len(k)-1]
}

// segment makes one part of a key of a name that may hold a player's id, which can have a slash but no control character.
func segment(name string) string { return strings.ReplaceAll(name, "/", "\x00") }

// cutSegment gives the name in a key's first part, and the rest of the key.
func cutSegment(parts string) (name, rest string) {
	name, rest, _ = strings.Cut(parts, "/")
	return strings.ReplaceAll(name, "\x00", "/"), rest
}
