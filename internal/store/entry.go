package store

import (
	"fmt"
	"strconv"
)

// Entry is one change to a room.
type Entry struct {
	// ID is random and never 0. It tells apart two histories of the same length.
	ID uint64
	// At is when it was stored.
	At int64
	// Seq is one more than that of the entry before.
	Seq  int64
	Data []byte
}

// An entry is stored as text with fixed columns, so that a Redis script can
// check the id and fill in the time: "ID AT SEQ DATA".
const (
	idWidth  = 16 // hexadecimal
	atWidth  = 13
	seqWidth = 12

	atStart   = idWidth + 1
	seqStart  = atStart + atWidth + 1
	dataStart = seqStart + seqWidth + 1
)

// AppendTo appends the entry as it is stored.
func (e Entry) AppendTo(b []byte) []byte {
	b = append(AppendID(b, e.ID), ' ')
	b = append(appendPadded(b, uint64(e.At), 10, atWidth), ' ')
	b = append(appendPadded(b, uint64(e.Seq), 10, seqWidth), ' ')
	return append(b, e.Data...)
}

// AppendID appends an entry's id as it is stored.
func AppendID(b []byte, id uint64) []byte { return appendPadded(b, id, 16, idWidth) }

// Stamp writes a time so that text order is time order.
func Stamp(at int64) string { return string(appendPadded(nil, uint64(max(at, 0)), 10, atWidth)) }

// CutStamp gives the time with which a text begins, and the rest of the text.
func CutStamp(text string) (at int64, rest string) {
	width := min(len(text), atWidth)
	at, _ = strconv.ParseInt(text[:width], 10, 64)
	return at, text[width:]
}

func appendPadded(b []byte, n uint64, base, width int) []byte {
	digits := strconv.AppendUint(make([]byte, 0, 20), n, base)
	for range width - len(digits) {
		b = append(b, '0')
	}
	return append(b, digits...)
}

// ParseEntry reads an entry as it is stored.
func ParseEntry(text string) (Entry, error) {
	if len(text) >= dataStart {
		id, errID := strconv.ParseUint(text[:idWidth], 16, 64)
		at, errAt := strconv.ParseUint(text[atStart:][:atWidth], 10, 63)
		seq, errSeq := strconv.ParseUint(text[seqStart:][:seqWidth], 10, 63)
		if errID == nil && errAt == nil && errSeq == nil && id != 0 {
			return Entry{ID: id, At: int64(at), Seq: int64(seq), Data: []byte(text[dataStart:])}, nil
		}
	}
	return Entry{}, fmt.Errorf("%w: an entry has no id, time and seq", ErrDamaged)
}
