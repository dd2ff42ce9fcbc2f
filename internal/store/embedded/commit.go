package embedded

import (
	"errors"
	"runtime"
	"strings"

	"github.com/cockroachdb/pebble/v2"
)

// write is a change that waits for the next commit.
type write struct {
	change func(*pebble.Batch)
	done   chan error
}

func newWrite(change func(*pebble.Batch)) *write { return &write{change, make(chan error, 1)} }

// commit returns nil once the write, and everything written before it, is on the disk.
func (s *Store) commit(w *write) error {
	if err := s.Ready(); err != nil {
		return err
	}
	select {
	case s.writes <- w:
	case <-s.lastCommit:
	}
	select {
	case err := <-w.done:
		return err
	case <-s.lastCommit:
		return errClosed
	}
}

// sync returns nil once all that has been written is on the disk.
func (s *Store) sync() error { return s.commit(newWrite(nothing)) }

// syncSoon is sync for a caller who does not wait.
func (s *Store) syncSoon() {
	select {
	case s.writes <- newWrite(nothing):
	default: // others are about to bring one
	}
}

// nothing keeps a batch from being empty, which Pebble would not sync.
func nothing(b *pebble.Batch) { _ = b.LogData(nil, nil) }

// commitLoop gives one sync to all the writes that came during the last.
func (s *Store) commitLoop() {
	defer close(s.lastCommit)
	var group []*write
	for {
		select {
		case <-s.stop:
			return
		case w := <-s.writes:
			group = append(group[:0], w)
		}
		// Go runs a goroutine that has just been woken ahead of all others. Without
		// this, each sync would be for the first of many rooms that are about to write.
		runtime.Gosched()
		for len(s.writes) > 0 {
			group = append(group, <-s.writes)
		}
		err := s.apply(pebble.Sync, func(b *pebble.Batch) {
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
		return s.untilFailure(func() error { return errors.Join(b.Commit(durability), b.Close()) })
	})
}

// set and remove cannot fail on a batch without an index.
func set(b *pebble.Batch, key, value []byte) { _ = b.Set(key, value, nil) }
func remove(b *pebble.Batch, key []byte)     { _ = b.Delete(key, nil) }

func key(parts ...string) []byte { return []byte(strings.Join(parts, "/")) }

// segment makes one part of a key of a name that may hold a player's id, which can have a slash but no control character.
func segment(name string) string { return strings.ReplaceAll(name, "/", "\x00") }

// cutSegment gives the name in a key's first part, and the rest of the key.
func cutSegment(parts string) (name, rest string) {
	name, rest, _ = strings.Cut(parts, "/")
	return strings.ReplaceAll(name, "\x00", "/"), rest
}
