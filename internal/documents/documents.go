// Package documents keeps typed documents and dated lines in the store, for as long as records are kept.
package documents

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// dates is the index of all that Prune may drop, oldest first. A line is a
// stamp, then an index and a text, or else no index and a document's key.
const dates = "dates"

const pruneBatch = 200

// Store is a store, and how long it keeps records; 0 is for ever.
type Store struct {
	store.Store
	Keep time.Duration
}

// dated is a document as it is stored. Keep counts from At.
type dated[T any] struct {
	At   int64 `json:"at"`
	Data T     `json:"data"`
}

// Outlived reports whether Prune drops what has this date.
func (s Store) Outlived(at int64) bool { return s.Keep > 0 && at < s.Now()-s.Keep.Milliseconds() }

func date(at int64, index, text string) store.Line {
	return store.Line{Index: dates, Text: store.Stamp(at) + " " + index + " " + text}
}

// Dated gives a line with what has it pruned in time. They are added and removed together.
func Dated(at int64, index, text string) []store.Line {
	return []store.Line{{Index: index, Text: text}, date(at, index, text)}
}

func decode[T any](data []byte) (d dated[T], err error) {
	if len(data) > 0 {
		err = json.Unmarshal(data, &d)
	}
	return d, err
}

// Get gives the document under a key, or the zero T.
func Get[T any](s Store, key string) (document T, err error) {
	all, err := GetAll[T](s, []string{key})
	if err != nil {
		return document, err
	}
	return all[0], nil
}

// GetAll is Get for several keys.
func GetAll[T any](s Store, keys []string) ([]T, error) {
	stored, err := s.Get(keys...)
	if err != nil {
		return nil, err
	}
	documents := make([]T, len(keys))
	for i, data := range stored {
		d, err := decode[T](data)
		if err != nil {
			return nil, err
		}
		documents[i] = d.Data
	}
	return documents, nil
}

// Update gives a document, or the zero T, to change, again if another writer came first. Change gives
// the date from which the document is to be kept, unless it has a later one, or 0 to leave it as it is.
func Update[T any](s Store, key string, change func(*T) (at int64)) (document T, err error) {
	for err = store.ErrChanged; errors.Is(err, store.ErrChanged); {
		document, err = tryUpdate(s, key, change)
	}
	return document, err
}

func tryUpdate[T any](s Store, key string, change func(*T) int64) (document T, err error) {
	stored, err := s.Get(key)
	if err != nil {
		return document, err
	}
	d, err := decode[T](stored[0])
	if err != nil {
		return document, err
	}
	before, at := d.At, change(&d.Data)
	if at == 0 {
		return d.Data, nil
	}
	d.At = max(before, at)
	data, _ := json.Marshal(d) // of plain data
	if err := s.Index(nil, []store.Line{date(d.At, "", key)}); err != nil {
		return document, err
	}
	if err := s.Put(key, stored[0], data, 0); err != nil || before == 0 || before == d.At {
		return d.Data, err
	}
	return d.Data, s.Index([]store.Line{date(before, "", key)}, nil)
}

// Prune drops some of what has been kept for long enough, records too, and reports whether there may be more.
func (s Store) Prune() (more bool, err error) {
	if more, err = s.Store.Prune(); err != nil {
		return false, err
	}
	oldest, err := s.Lines(dates, "", pruneBatch)
	var gone []store.Line
	for i, text := range oldest {
		parts := strings.SplitN(text, " ", 3)
		at, _ := strconv.ParseInt(parts[0], 10, 64)
		if !s.Outlived(at) {
			break
		}
		if parts[1] != "" {
			gone = append(gone, store.Line{Index: parts[1], Text: parts[2]})
		} else if err := s.drop(parts[2], at); err != nil {
			return false, err
		}
		gone, more = append(gone, store.Line{Index: dates, Text: text}), more || i == pruneBatch-1
	}
	return more, errors.Join(err, s.Index(gone, nil))
}

// drop leaves a document that has a later date.
func (s Store) drop(key string, at int64) error {
	stored, err := s.Get(key)
	if err != nil {
		return err
	}
	if d, _ := decode[json.RawMessage](stored[0]); d.At > at {
		return nil
	}
	return s.Put(key, stored[0], nil, 0)
}
