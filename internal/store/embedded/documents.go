package embedded

import (
	"bytes"
	"errors"
	"strconv"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// The value of a document begins with the stamp of its expiry, which is 0 for none, and so does that of a line with a life.
// Whatever expires is also listed by that time, for the sweep.

func documentKey(name string) []byte { return key("o", name) }
func lineKey(line store.Line) []byte { return key("i", segment(line.Index), line.Text) }

// Get implements [store.Documents].
func (s *Store) Get(names ...string) (documents [][]byte, err error) {
	keys := make([][]byte, len(names))
	for i, name := range names {
		keys[i] = documentKey(name)
	}
	documents, err = s.getAll(keys)
	for i, stored := range documents {
		documents[i], _ = s.live(stored)
	}
	return documents, err
}

// getLive gives what follows a value's expiry. It gives nothing if there is no such value, or it has expired.
func (s *Store) getLive(key []byte) (data []byte, expired bool, err error) {
	stored, err := s.get(key)
	data, expired = s.live(stored)
	return data, expired, err
}

func (s *Store) live(stored []byte) (data []byte, expired bool) {
	stamp, data, _ := bytes.Cut(stored, []byte{' '})
	if expiry := parseStamp(string(stamp)); expiry != 0 && expiry <= s.Now() {
		return nil, true
	}
	return data, false
}

// Lines implements [store.Documents].
func (s *Store) Lines(index string, part store.Range) (lines []string, err error) {
	err = s.walk(key("i", segment(index)), part, func(text, _ string) bool {
		lines = append(lines, text)
		return true
	})
	return lines, err
}

// Write implements [store.Documents]. A batch is one commit, so it is stored whole or not at all.
func (s *Store) Write(batch store.Batch) error {
	if err := s.checkAndApply(batch); err != nil {
		return err
	}
	if !batch.Lazy {
		return s.sync()
	}
	s.writes.owe()
	if len(batch.Documents) > 0 { // lines alone usually come just before an append, and can share its sync
		s.writes.flush()
	}
	return nil
}

func (s *Store) checkAndApply(batch store.Batch) error {
	if err := s.Ready(); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	for _, document := range batch.Documents {
		if err := s.check(document); err != nil {
			return err
		}
	}
	now := s.Now()
	return s.apply(pebble.NoSync, func(b *pebble.Batch) {
		for _, document := range batch.Documents {
			if len(document.Data) == 0 {
				remove(b, documentKey(document.Key))
			} else {
				setExpiring(b, documentKey(document.Key), document.Data, now, document.Life)
			}
		}
		for _, line := range batch.Remove {
			remove(b, lineKey(line))
		}
		for _, line := range batch.Add {
			if line.Life == 0 {
				set(b, lineKey(line), nil)
			} else {
				setExpiring(b, lineKey(line), nil, now, line.Life)
			}
		}
	})
}

func (s *Store) check(document store.Document) error {
	if document.Overwrite {
		return nil
	}
	stored, _, err := s.getLive(documentKey(document.Key))
	if err == nil && !bytes.Equal(stored, document.Old) {
		return store.ErrChanged
	}
	return err
}

func setExpiring(b *pebble.Batch, k, data []byte, now int64, life time.Duration) {
	expiry := store.Stamp(0)
	if life > 0 {
		expiry = store.Stamp(now + life.Milliseconds())
		set(b, key("x", expiry, string(k)), nil)
	}
	op := b.SetDeferred(len(k), len(expiry)+1+len(data)) // which spares a copy of the data
	copy(op.Key, k)
	copy(op.Value[copy(op.Value, expiry+" "):], data)
	_ = op.Finish()
}

// expiredValues gives the rest of each key in the list of expiries whose time has come.
func (s *Store) expiredValues() (listed []string, err error) {
	err = s.walk(key("x"), store.Range{Before: store.Stamp(s.Now() + 1)}, func(rest, _ string) bool {
		listed = append(listed, rest)
		return true
	})
	return listed, err
}

// deleteValue leaves a value that has been written again with a longer life.
func (s *Store) deleteValue(listed string) error {
	_, k, _ := bytes.Cut([]byte(listed), []byte{'/'})
	s.writing.Lock()
	defer s.writing.Unlock()
	_, expired, err := s.getLive(k)
	return errors.Join(err, s.apply(pebble.NoSync, func(b *pebble.Batch) {
		remove(b, key("x", listed))
		if expired {
			remove(b, k)
		}
	}))
}

// parseStamp gives 0 for a damaged stamp.
func parseStamp(stamp string) int64 {
	at, _ := strconv.ParseInt(stamp, 10, 64)
	return at
}
