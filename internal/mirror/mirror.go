// Package mirror keeps a small map in the store and in the memory of every node, so that a request reads nothing.
//
// Each version of a key is one line of an index, and is published to every node. Of two versions the later holds.
// After a gap a node merges its copy with the store's, which writes back whatever Redis has lost.
// A deletion is kept for a month, so that no node that missed it brings the value back.
package mirror

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

// Config describes a map of values that are plain data. A value that the map has given out must not be changed.
type Config[V any] struct {
	Store store.Store
	// Index is where the map is stored, and the topic of its changes.
	Index string
	// Ends, if given, says when a value ends by itself, or 0 for never. It is forgotten a month later.
	Ends func(V) int64
	// OnLearn, if given, is told of each new version, from the first read on, so that it can keep a lookup of its own.
	// A value is nil where there is none. The map is locked meanwhile, so OnLearn must not call it.
	OnLearn func(key string, old, value *V)
}

// Map is this node's copy. It is safe for concurrent use.
type Map[V any] struct {
	// Set once.
	cfg     Config[V]
	changed chan struct{}
	missed  chan struct{}

	// changing is held through a Change, so that one node's changes of a key build on each other.
	changing sync.Mutex

	// Guarded by mu.
	mu      sync.RWMutex
	entries map[string]entry[V] // the latest of each key
}

// Open reads a map. The caller must then call [Map.Follow].
func Open[V any](cfg Config[V]) (*Map[V], error) {
	m := &Map[V]{cfg: cfg, changed: make(chan struct{}, 1), missed: make(chan struct{}, 1), entries: map[string]entry[V]{}}
	cfg.Store.Subscribe(cfg.Index, m.hear)
	if err := m.Refresh(); err != nil {
		return nil, fmt.Errorf("cannot read the %s: %w", cfg.Index, err)
	}
	return m, nil
}

// Get gives a key's value, and the time of its last change, which is 0 if none is known.
func (m *Map[V]) Get(key string) (value V, at int64, found bool) {
	e := m.latest(key)
	if e.value == nil {
		return value, e.at, false
	}
	return *e.value, e.at, true
}

// All yields every value, in no order. The map is locked meanwhile, so the loop must not call it.
func (m *Map[V]) All(yield func(key string, value V) bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for key, e := range m.entries {
		if e.value != nil && !yield(key, *e.value) {
			return
		}
	}
}

// Size is the number of keys that are held, those that have been deleted included.
func (m *Map[V]) Size() int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return len(m.entries)
}

// Refresh reads the whole map, for a caller who cannot wait to hear of another node's changes.
func (m *Map[V]) Refresh() error { return m.read(func(string) {}) }

// Put stores values in one batch, whatever their keys had before.
func (m *Map[V]) Put(values map[string]V) error {
	var entries []entry[V]
	for key, value := range values {
		entries = append(entries, m.next(key, &value))
	}
	return m.write(entries, m.linesOf(maps.Keys(values)))
}

// Change stores what edit makes of a key's value as the store has it now. A value is nil where there is none.
// Nothing is stored if edit fails, or gives back the pointer that it was given. No earlier version stays in the store.
func (m *Map[V]) Change(key string, edit func(old *V) (*V, error)) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	lines, err := m.cfg.Store.Lines(m.cfg.Index, store.Range{After: key + " ", Before: key + "!"})
	if err != nil {
		return err
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return m.learn(line) != key }) // another key may begin with this one
	old := m.latest(key)
	value, err := edit(old.value)
	switch {
	case err != nil:
		return err
	case value != old.value:
		return m.write([]entry[V]{m.next(key, value)}, lines)
	case old.line == "" || slices.Equal(lines, []string{old.line}):
		return nil
	}
	return m.write([]entry[V]{old}, lines) // an earlier try failed half way
}

// Delete takes a key's value out.
func (m *Map[V]) Delete(key string) error {
	return m.Change(key, func(*V) (*V, error) { return nil, nil }) //nolint:nilnil // no value is what is meant
}

func (m *Map[V]) next(key string, value *V) entry[V] {
	return newEntry(key, max(m.cfg.Store.Now(), m.latest(key).at+1), value)
}

// write stores entries, removes the lines that they follow, and tells every node.
func (m *Map[V]) write(entries []entry[V], earlier []string) error {
	if len(entries) == 0 {
		return nil
	}
	lines, written := make([]string, len(entries)), make(map[string]entry[V], len(entries))
	for i, e := range entries {
		lines[i], written[e.key] = e.line, e
	}
	if err := m.cfg.Store.Write(store.Batch{Add: m.indexed(lines)}); err != nil {
		return err
	}
	for _, line := range lines {
		m.learn(line)
	}
	published := m.cfg.Store.Publish(m.cfg.Index, []byte(strings.Join(lines, "\n")))
	earlier = slices.DeleteFunc(earlier, func(line string) bool {
		e, _ := parse[V](line)
		return !written[e.key].follows(e)
	})
	if len(earlier) > 0 { // only now, so that no failure leaves neither
		if err := m.cfg.Store.Write(store.Batch{Remove: m.indexed(earlier)}); err != nil {
			return err
		}
	}
	return published()
}

func (m *Map[V]) indexed(texts []string) []store.Line {
	lines := make([]store.Line, len(texts))
	for i, text := range texts {
		lines[i] = store.Line{Index: m.cfg.Index, Text: text}
	}
	return lines
}

func (m *Map[V]) linesOf(keys func(func(string) bool)) (lines []string) {
	for key := range keys {
		if e := m.latest(key); e.line != "" {
			lines = append(lines, e.line)
		}
	}
	return lines
}

func (m *Map[V]) latest(key string) entry[V] {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries[key]
}

// read learns the stored lines, and shows each to visit.
func (m *Map[V]) read(visit func(line string)) error {
	return documents.Each(m.cfg.Store, m.cfg.Index, func(lines []string) error {
		for _, line := range lines {
			visit(line)
			m.learn(line)
		}
		return nil
	})
}

// learn takes in a line if it is the latest of its key, which it gives.
func (m *Map[V]) learn(line string) (key string) {
	e, ok := parse[V](line)
	m.mu.Lock()
	defer m.mu.Unlock()
	if old := m.entries[e.key]; ok && e.follows(old) {
		m.entries[e.key] = e
		if m.cfg.OnLearn != nil {
			m.cfg.OnLearn(e.key, old.value, e.value)
		}
		signal(m.changed)
	}
	return e.key
}
