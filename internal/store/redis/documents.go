package redis

import (
	"time"

	"github.com/parlor/parlor/internal/store"
)

var putScript = load("put.lua")

func (s *Store) documentKey(name string) string { return s.key("document", name, "data") }
func (s *Store) indexKey(name string) string    { return s.key("index", name, "lines") }

// Get implements [store.Documents].
func (s *Store) Get(names ...string) ([][]byte, error) { return s.getAll(names, s.documentKey) }

// getAll reads the key of each name. One that is missing is empty.
func (s *Store) getAll(names []string, keyOf func(name string) string) ([][]byte, error) {
	calls := make([]*call, len(names))
	for i, name := range names {
		calls[i] = command("get", keyOf(name))
	}
	err := s.readAll(calls...)
	values := make([][]byte, len(names))
	for i, c := range calls {
		values[i] = []byte(c.reply.text())
	}
	return values, err
}

// Put implements [store.Documents].
func (s *Store) Put(name string, old, data []byte, life time.Duration) error {
	put := putScript.with(1, s.documentKey(name), string(old), string(data), life.Milliseconds())
	err := s.change(len(data) > 0, put)
	if err == nil && put.reply.int() == 0 {
		return store.ErrChanged
	}
	return err
}

// Index implements [store.Documents].
func (s *Store) Index(remove, add []store.Line) error {
	return s.change(len(add) > 0, s.indexing(remove, add)...)
}

// change lets calls that only delete reach a full Redis, so that pruning can free it.
func (s *Store) change(adds bool, calls ...*call) error {
	if adds {
		return s.doAll(calls...)
	}
	return s.readAll(calls...)
}

func (s *Store) indexing(remove, add []store.Line) (calls []*call) {
	for _, line := range remove {
		calls = append(calls, command("zrem", s.indexKey(line.Index), line.Text))
	}
	for _, line := range add {
		calls = append(calls, command("zadd", s.indexKey(line.Index), 0, line.Text))
	}
	return calls
}

// Lines implements [store.Documents].
func (s *Store) Lines(index, after string, n int) ([]string, error) {
	got, err := s.read(command("zrangebylex", s.indexKey(index), "("+after, "+", "limit", 0, n))
	return got.texts(), err
}

// LinesBefore implements [store.Documents].
func (s *Store) LinesBefore(index, before string, n int) ([]string, error) {
	return s.linesBefore(s.indexKey(index), before, n)
}

func (s *Store) linesBefore(key, before string, n int) ([]string, error) {
	from := "+"
	if before != "" {
		from = "(" + before
	}
	got, err := s.read(command("zrevrangebylex", key, from, "-", "limit", 0, n))
	return got.texts(), err
}
