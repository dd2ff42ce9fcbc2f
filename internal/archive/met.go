package archive

import (
	"slices"

	"github.com/parlor/parlor/internal/store"
)

// metWithin is how many of each player's last matches are searched for one that they shared.
const metWithin = 2000

// HaveMet reports whether two players have finished a match together. It reads no record, since both histories have the same line.
func (a *Archive) HaveMet(player, other string) (bool, error) {
	own, err := a.store.Lines(historyIndex(player), store.Range{Limit: metWithin, Reverse: true})
	if len(own) == 0 {
		return false, err
	}
	theirs, err := a.store.Lines(historyIndex(other), store.Range{Before: own[0] + "\x7f", Limit: metWithin, Reverse: true})
	slices.Reverse(own)
	return slices.ContainsFunc(theirs, func(line string) bool {
		_, shared := slices.BinarySearch(own, line)
		return shared
	}), err
}
