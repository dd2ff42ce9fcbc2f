package embedded

import (
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// pageSize is how many keys a scan holds in memory.
const pageSize = 256

// Raw reaches a store's keys as they are, for a migration. The store must be opened again before it serves.
type Raw struct{ s *Store }

// Raw gives the store's keys.
func (s *Store) Raw() Raw { return Raw{s} }

// Pair is a key and its value.
type Pair struct{ Key, Value string }

// Scan gives visit the keys that begin with a prefix, some at a time and in order. Visit may call the store.
// The prefix has at least a letter and a slash.
func (r Raw) Scan(prefix string, visit func([]Pair) error) error {
	letter, start, _ := strings.Cut(prefix, "/")
	part := store.Range{After: start, Limit: pageSize}
	if start != "" {
		part.Before = start + "\xff"
	}
	for {
		var page []Pair
		var last string
		err := r.s.walk(key(letter), part, func(rest, value string) bool {
			page, last = append(page, Pair{letter + "/" + rest, value}), rest
			return true
		})
		if err != nil || len(page) == 0 {
			return err
		}
		if err := visit(page); err != nil || len(page) < pageSize {
			return err
		}
		part.After = last
	}
}

// Get gives nil if there is no such key.
func (r Raw) Get(key string) ([]byte, error) { return r.s.get([]byte(key)) }

// Write sets some keys and deletes others, in one step. It is as safe as a lazy batch.
func (r Raw) Write(pairs []Pair, deleted []string) error {
	if err := r.s.Ready(); err != nil {
		return err
	}
	return r.s.apply(pebble.NoSync, func(b *pebble.Batch) {
		for _, pair := range pairs {
			set(b, []byte(pair.Key), []byte(pair.Value))
		}
		for _, k := range deleted {
			remove(b, []byte(k))
		}
	})
}

// Sync returns once all that has been written or scheduled is on the disk.
func (r Raw) Sync() error { return r.s.sync() }

// AddHead gives a journal a life and a head, unless it has a head.
func (r Raw) AddHead(journal string, life time.Duration, data []byte) error {
	stored, err := r.s.head(journal)
	if err != nil || stored.life != 0 {
		return err
	}
	return r.s.apply(pebble.NoSync, func(b *pebble.Batch) { head{life: life, data: data}.save(b, journal) })
}

// Format gives the stored version of the format, which is empty if there is none.
func (r Raw) Format() (string, error) {
	version, err := r.s.readFile(r.s.fs.PathJoin(r.s.dir, formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(version)), err
}

// SetFormat stores the present version, which earlier releases refuse.
func (r Raw) SetFormat() error { return r.s.writeFormat(r.s.dir) }
