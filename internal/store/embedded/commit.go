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
	done   chan struct{}
}

func newWrite(change func(*pebble.Batch)) *write { return &write{change, make(chan struct{}, 1)} }

// commit returns once the write, and everything written before it, is on the disk.
func (s *Store) commit(w *write) error {
	if err := s.Ready(); err != nil {
		return err
	}
	s.writes <- w
	<-w.done
	return nil
}

// commitLoop gives one sync to all the writes that came during the last.
func (s *Store) commitLoop() {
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
		s.apply(pebble.Sync, func(b *pebble.Batch) {
			for _, w := range group {
				w.change(b)
			}
		})
		for _, w := range group {
			w.done <- struct{}{}
		}
		clear(group)
	}
}

// apply writes a batch or ends the process. Pebble reports a failed write by
// an error, a panic or its logger, and cannot go on after any of them.
func (s *Store) apply(durability *pebble.WriteOptions, change func(*pebble.Batch)) {
	defer func() {
		if failure := recover(); failure != nil {
			logger{s.cfg.Log}.Fatalf("%v", failure)
		}
	}()
	b := s.db.NewBatch()
	change(b)
	if err := errors.Join(b.Commit(durability), b.Close()); err != nil {
		panic(err)
	}
}

// set and remove cannot fail on a batch without an index.
func set(b *pebble.Batch, key, value []byte) { _ = b.Set(key, value, nil) }
func remove(b *pebble.Batch, key []byte)     { _ = b.Delete(key, nil) }

func key(parts ...string) []byte { return []byte(strings.Join(parts, "/")) }
