package journal

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
)

// grown is a copy of a journal with n more entries.
func grown(l entries, n int) entries {
	l = slices.Clone(l)
	for range n {
		l = append(l, l.next([]byte("{}")))
	}
	return l
}

func cut(l entries) entries {
	return entries{l.next(protocol.Encode(map[string][]byte{"trail": l.trail()}))}
}

func TestWhatANodeDoesAboutAnotherJournal(t *testing.T) {
	common := grown(nil, 40)
	ours, theirs := grown(common, 2), grown(common, 2)
	for name, c := range map[string]struct {
		held, stored entries
		want         verdict
	}{
		"loading":                         {nil, common, adopt},
		"behind":                          {common, ours, adopt},
		"behind by two cuts":              {common, cut(cut(ours)), adopt},
		"too far behind to tell":          {ours, cut(grown(theirs, trailLength)), adopt},
		"the store is empty":              {ours, nil, writeBack},
		"the store lost entries":          {ours, common, writeBack},
		"the store lost a cut":            {grown(cut(ours), 1), common, writeBack},
		"forked, at the same length":      {ours, theirs, forked},
		"forked, and behind":              {ours, grown(theirs, 3), forked},
		"forked, and ahead":               {grown(ours, 3), theirs, forked},
		"forked, behind the store's cut":  {ours, cut(grown(theirs, trailLength-1)), forked},
		"forked, behind this node's cut":  {cut(ours), theirs, forked},
		"another room with the same code": {ours, grown(nil, 1), forked},
	} {
		if got := c.held.compare(c.stored); got != c.want {
			t.Errorf("when %s the verdict is %d, want %d", name, got, c.want)
		}
	}
}
