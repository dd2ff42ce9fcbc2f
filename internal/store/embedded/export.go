package embedded

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// How a Source gives all that it holds, a page at a time. A document or a line has what is left of its life.

// Count gives the number of documents, journals and jobs.
func (from Source) Count() (n int, err error) {
	for _, prefix := range []string{"o/", "H/", "d/"} {
		err := from.scan(prefix, func(page []Pair) error {
			n += len(page)
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return n, nil
}

// EachDocument gives visit the documents whose keys begin with a prefix.
func (from Source) EachDocument(prefix string, visit func([]store.Document) error) error {
	return from.scan("o/"+prefix, func(page []Pair) error {
		var documents []store.Document
		for _, pair := range page {
			if data, life, live := from.cutExpiry(pair.Value); live {
				documents = append(documents, store.Document{Key: pair.Key[len("o/"):], Data: []byte(data), Life: life})
			}
		}
		return visit(documents)
	})
}

// EachLine gives visit the lines of every index.
func (from Source) EachLine(visit func([]store.Line) error) error {
	return from.scan("i/", func(page []Pair) error {
		var lines []store.Line
		for _, pair := range page {
			if _, life, live := from.cutExpiry(pair.Value); live {
				index, text := cutSegment(pair.Key[len("i/"):])
				lines = append(lines, store.Line{Index: index, Text: text, Life: life})
			}
		}
		return visit(lines)
	})
}

// StoredJournal is a journal, which has an entry or more, with its head and its whole life.
type StoredJournal struct {
	Name    string
	Entries []store.Entry
	Head    []byte
	Life    time.Duration
}

// EachJournal gives visit the journals.
func (from Source) EachJournal(visit func([]StoredJournal) error) error {
	return from.scan("H/", func(page []Pair) error {
		var journals []StoredJournal
		for _, pair := range page {
			name := pair.Key[len("H/"):]
			entries, errEntries := from.s.entries(name)
			stored, errHead := from.s.head(name)
			if err := errors.Join(errEntries, errHead); err != nil {
				return fmt.Errorf("room %s: %w", name, err)
			}
			if len(entries) > 0 {
				journals = append(journals, StoredJournal{name, entries, stored.data, stored.life})
			}
		}
		return visit(journals)
	})
}

// EachJob gives visit the jobs.
func (from Source) EachJob(visit func([]store.Job) error) error {
	return from.scan("d/", func(page []Pair) error {
		jobs := make([]store.Job, len(page))
		for i, pair := range page {
			kind, name := cutSegment(pair.Key[len("d/"):])
			jobs[i] = store.Job{Kind: kind, Key: name, At: parseStamp(pair.Value)}
		}
		return visit(jobs)
	})
}

func (from Source) scan(prefix string, visit func([]Pair) error) error {
	err := from.s.Raw().Scan(prefix, visit)
	if pebble.IsCorruptionError(err) {
		return fmt.Errorf("the data directory is damaged; %s: %w", repairAdvice, err)
	}
	return err
}

func (from Source) cutExpiry(value string) (data string, life time.Duration, live bool) {
	stamp, data, _ := strings.Cut(value, " ")
	expiry := parseStamp(stamp)
	if expiry == 0 {
		return data, 0, true
	}
	life = time.Duration(expiry-from.s.Now()) * time.Millisecond
	return data, life, life > 0
}

// Get is as in [store.Documents].
func (from Source) Get(keys ...string) ([][]byte, error) { return from.s.Get(keys...) }

// Lines is as in [store.Documents].
func (from Source) Lines(index string, part store.Range) ([]string, error) {
	return from.s.Lines(index, part)
}

// Format is as in [Raw].
func (from Source) Format() (string, error) { return from.s.Raw().Format() }

// CloneInto makes another data directory of the same files. It refuses a damaged source, which a store would repair.
func (from Source) CloneInto(dir string) error {
	err := from.s.withDB(func(db *pebble.DB) error { return eachKey(db, skipKey) })
	if err != nil {
		return fmt.Errorf("the data directory is damaged; %s: %w", repairAdvice, err)
	}
	return os.CopyFS(filepath.Join(dir, databaseDir), os.DirFS(from.s.databasePath()))
}
