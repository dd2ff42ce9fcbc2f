package archive

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// What a migration or a copy needs to file a match anew.

// Honour takes the players who have been erased since a match began out of its record and its header.
func Honour(header record.Header, data []byte, marks []erasure.Mark) (record.Header, []byte) {
	f := filed{header, data}
	f.Seats = slices.Clone(f.Seats)
	for _, mark := range marks {
		f.honour(mark)
	}
	return f.Header, f.data
}

// IsPublic reports whether a match is in any public history. Lines is that of a store.
func IsPublic(lines func(string, store.Range) ([]string, error), h record.Header) (bool, error) {
	text := entryOf(h, true).text()
	for _, player := range h.People() {
		last, err := lines(publicIndex(player), store.Range{Before: text + " ", Limit: 1, Reverse: true})
		if err != nil || slices.Contains(last, text) {
			return err == nil, err
		}
	}
	return false, nil
}

// IsFiled reports whether a line is of a kind that [Filing] gives.
func IsFiled(line store.Line) bool {
	return strings.HasPrefix(line.Index, historyKind) || strings.HasPrefix(line.Index, publicKind) || strings.Contains(line.Text, "  "+RecordKind)
}
