package store

import (
	"errors"
	"time"
)

// ErrChanged means that a document is no longer as the writer read it.
var ErrChanged = errors.New("the document has changed")

// Documents is for features that are written once, above both stores. Nobody writes them back after Redis has lost writes.
type Documents interface {
	// Get gives the document under each key, which is empty where there is none.
	Get(keys ...string) ([][]byte, error)
	// Put stores data for good, if the document is still old. Empty data is none. A life of 0 is for ever.
	Put(key string, old, data []byte, life time.Duration) error
	// Index removes some lines, and then adds others. They are as safe as the next thing that is put, filed or done.
	Index(remove, add []Line) error
	// Lines gives up to n lines of an index that come after a text, in order. An empty text is the start.
	Lines(index, after string, n int) ([]string, error)
	// LinesBefore is Lines from the end backward.
	LinesBefore(index, before string, n int) ([]string, error)
}

// Line is a text in an index, which is a set in the order of bytes. An index's name has no control character.
type Line struct{ Index, Text string }
