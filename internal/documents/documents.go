// Package documents keeps typed documents and dated lines in the store, for as long as records are kept.
package documents

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/segmentio/encoding/json" // which decodes a leaderboard's profiles twice as fast

	"github.com/parlor/parlor/internal/store"
)

// Store is a store, and how long it keeps records.
type Store struct {
	store.Store
	// Keep is asked each time, since the owner can change it. Nil, or a length that is not above 0, is for ever.
	Keep func() time.Duration
}

// KeepFor gives a Keep that never changes.
func KeepFor(length time.Duration) func() time.Duration {
	return func() time.Duration { return length }
}

// Alias stands for a player in keys, so that what outlasts their erasure does not have their id.
func Alias(player string) string {
	sum := sha256.Sum256([]byte(player))
	return hex.EncodeToString(sum[:12])
}

// Change reads a document and writes the batch that edit makes of it, again if another writer came first.
// The batch's first document is that one: edit need give only its Data and Life.
func Change(s store.Documents, key string, edit func(old []byte) (store.Batch, error)) error {
	for {
		stored, err := s.Get(key)
		if err != nil {
			return err
		}
		batch, err := edit(stored[0])
		if err != nil || batch.Empty() {
			return err
		}
		if len(batch.Documents) > 0 {
			batch.Documents[0].Key, batch.Documents[0].Old = key, stored[0]
		}
		if err := s.Write(batch); !errors.Is(err, store.ErrChanged) {
			return err
		}
	}
}

// Each calls visit with all the lines of an index, some at a time and in order. Visit may remove them.
func Each(s store.Documents, index string, visit func(lines []string) error) error {
	for part := (store.Range{Limit: batchSize}); ; {
		lines, err := s.Lines(index, part)
		if len(lines) == 0 {
			return err
		}
		part.After = lines[len(lines)-1]
		if err := visit(lines); err != nil || len(lines) < batchSize {
			return err
		}
	}
}

// dated is a typed document as it is stored. Keep counts from At.
type dated[T any] struct {
	At   int64 `json:"at"`
	Data T     `json:"data"`
}

func decode[T any](data []byte) (d dated[T], err error) {
	if len(data) > 0 {
		err = json.Unmarshal(data, &d)
	}
	return d, err
}

// Get gives the typed document under a key, or the zero T, with the date from which it is kept.
func Get[T any](s Store, key string) (document T, at int64, err error) {
	stored, err := s.Get(key)
	if err != nil {
		return document, 0, err
	}
	d, err := decode[T](stored[0])
	return d.Data, d.At, err
}

// GetAll gives the typed document under each key.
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

// Edit says what to store of an [Update].
type Edit struct {
	// At is the date from which the document is kept, unless it has a later one. With 0 it is left as it is.
	At int64
	// Remove and Add are stored either way.
	Remove, Add []store.Line
	// Lazy is as in [store.Batch].
	Lazy bool
}

// Update gives a typed document, or the zero T, to change, again if another writer came first.
func Update[T any](s Store, key string, change func(*T) Edit) (document T, err error) {
	err = Change(s, key, func(old []byte) (store.Batch, error) {
		d, err := decode[T](old)
		if err != nil {
			return store.Batch{}, err
		}
		edit := change(&d.Data)
		document = d.Data
		batch := store.Batch{Remove: edit.Remove, Add: edit.Add, Lazy: edit.Lazy}
		if edit.At == 0 {
			return batch, nil
		}
		d.At = max(d.At, edit.At)
		data, _ := json.Marshal(d) // of plain data
		batch.Documents = []store.Document{{Data: data}}
		if len(old) == 0 { // its date goes first, or a crash could leave a document that is never pruned
			err = s.Write(store.Batch{Add: []store.Line{Date(d.At, key)}, Lazy: true})
		}
		return batch, err
	})
	return document, err
}
