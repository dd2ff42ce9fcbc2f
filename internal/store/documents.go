package store

import (
	"errors"
	"time"
)

// ErrChanged means that a document is no longer as the writer read it.
var ErrChanged = errors.New("the document has changed")

// Documents holds values by key, and indexes. An index is a set of lines of text, in the order of their bytes.
type Documents interface {
	// Get gives the document under each key, which is empty where there is none.
	Get(keys ...string) ([][]byte, error)
	// Lines reads part of an index.
	Lines(index string, part Range) ([]string, error)
	// Write stores a batch's documents, then removes lines, and then adds lines. If a document
	// has changed it gives [ErrChanged] and leaves the lines alone. After any error some of the
	// batch may have been stored, so a writer must be able to repeat its work.
	Write(batch Batch) error
}

// Batch is what one call of Write stores.
type Batch struct {
	Documents   []Document
	Remove, Add []Line
	// Lazy does not wait for the disk. A crash can then undo the batch, but only along with every later write.
	Lazy bool
}

// Empty reports whether the batch would change nothing.
func (b Batch) Empty() bool { return len(b.Documents)+len(b.Remove)+len(b.Add) == 0 }

// Document is a value to store. Its key begins with its kind and a colon. Empty Data deletes it.
type Document struct {
	Key  string
	Data []byte
	// Old is what the writer read, or empty if there was no document. With Overwrite it is not checked.
	Old       []byte
	Overwrite bool
	// Life is how long the document lasts, or 0 for ever.
	Life time.Duration
}

// Line is a text in an index. An index's name has no control character.
type Line struct {
	Index, Text string
	// Life is the least time that the line lasts after it was last added, or 0 for ever.
	// In any one index, either every line has a life or none has.
	Life time.Duration
}

// Range is the first Limit lines that lie between After and Before, or with Reverse the last, from the last backward.
// An empty bound is no bound, and a Limit of 0 is no limit.
type Range struct {
	After, Before string
	Limit         int
	Reverse       bool
}
