package rooms

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
)

// grown is a copy of a journal with n more entries.
func grown(l lineage, n int) lineage {
	l = slices.Clone(l)
	for range n {
		l = append(l, entryAfter(l.last(), []byte("{}")))
	}
	return l
}

func cut(l lineage) lineage {
	return lineage{entryAfter(l.last(), protocol.Encode(event{Op: opTable, Trail: l.trail()}))}
}

func TestWhatANodeDoesAboutAnotherJournal(t *testing.T) {
	common := grown(nil, 40)
	ours, theirs := grown(common, 2), grown(common, 2)
	for name, c := range map[string]struct {
		held, stored lineage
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
		same(t, "the verdict when "+name, c.held.compare(c.stored), c.want)
	}
}
