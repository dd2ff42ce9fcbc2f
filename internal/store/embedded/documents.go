package embedded

import (
	"bytes"
	"errors"
	"hash/crc32"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// A document is stored after the stamp of its expiry, which is 0 for none.
// Those that expire are also listed by that time, for the sweep.

// Get implements [store.Documents].
func (s *Store) Get(names ...string) (documents [][]byte, err error) {
	documents = make([][]byte, len(names))
	for i, name := range names {
		stored, err := s.get(key("o", name))
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		stamp, data, _ := bytes.Cut(stored, []byte{' '})
		if expiry := parseStamp(string(stamp)); expiry == 0 || expiry > s.Now() {
			documents[i] = data
		}
	}
	return documents, nil
}

// Put implements [store.Documents].
func (s *Store) Put(name string, old, data []byte, life time.Duration) error {
	expiry := store.Stamp(0)
	if life > 0 {
		expiry = store.Stamp(s.Now() + life.Milliseconds())
	}
	put := newWrite(func(b *pebble.Batch) {
		if len(data) == 0 {
			remove(b, key("o", name))
			return
		}
		if set(b, key("o", name), append([]byte(expiry+" "), data...)); life > 0 {
			set(b, key("e", expiry, name), nil)
		}
	})
	return s.ifStill(name, old, func() error { return s.commit(put) })
}

// ifStill writes while a document is known to be this one.
func (s *Store) ifStill(name string, old []byte, write func() error) error {
	lock := &s.putting[byte(crc32.ChecksumIEEE([]byte(name)))]
	lock.Lock()
	defer lock.Unlock()
	stored, err := s.Get(name)
	switch err = errors.Join(err, s.Ready()); {
	case err != nil:
		return err
	case !bytes.Equal(stored[0], old):
		return store.ErrChanged
	}
	return write()
}

func (s *Store) expiredDocuments() (entries []string, err error) {
	err = s.scan(key("e"), func(entry, _ string) bool {
		stamp, _, _ := strings.Cut(entry, "/")
		expired := s.older(parseStamp(stamp), 0)
		if expired {
			entries = append(entries, entry)
		}
		return expired
	})
	return entries, err
}

// deleteDocument leaves one that has been put again with a longer life.
func (s *Store) deleteDocument(entry string) error {
	_, name, _ := strings.Cut(entry, "/")
	drop := func(k []byte) error { return s.apply(pebble.NoSync, func(b *pebble.Batch) { remove(b, k) }) }
	if err := s.ifStill(name, nil, func() error { return drop(key("o", name)) }); err != nil && !errors.Is(err, store.ErrChanged) {
		return err
	}
	return drop(key("e", entry))
}

// Index implements [store.Documents].
func (s *Store) Index(gone, added []store.Line) error {
	if err := s.Ready(); err != nil {
		return err
	}
	return s.apply(pebble.NoSync, func(b *pebble.Batch) { index(b, gone, added) })
}

func index(b *pebble.Batch, gone, added []store.Line) {
	for _, line := range gone {
		remove(b, key("i", segment(line.Index), line.Text))
	}
	for _, line := range added {
		set(b, key("i", segment(line.Index), line.Text), nil)
	}
}

// Lines implements [store.Documents].
func (s *Store) Lines(index, after string, n int) (lines []string, err error) {
	err = s.walk(key("i", segment(index)), after, forward, n, func(text, _ string) { lines = append(lines, text) })
	return lines, err
}

// LinesBefore implements [store.Documents].
func (s *Store) LinesBefore(index, before string, n int) (lines []string, err error) {
	err = s.walk(key("i", segment(index)), before, backward, n, func(text, _ string) { lines = append(lines, text) })
	return lines, err
}
