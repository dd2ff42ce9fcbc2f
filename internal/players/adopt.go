package players

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

// The first release lists a private match under no player. One pass over all
// filings adds those lines, and ends once that release's last node has gone.

const (
	adoptionKey = "adoption"
	adoptBatch  = 200
	// filingLag keeps the pass behind the matches that a node of that release may be about to file.
	filingLag = 10 * time.Second
	// forEver is a date from which a document outlasts any --keep.
	forEver = 9_999_999_999_999
)

type adoption struct {
	// After is the place of the last filing that the pass has seen.
	After string `json:"after"`
	Done  bool   `json:"done"`
}

// adopt takes the pass one step on, and reports whether it is over.
func (p *Players) adopt() (done, more bool, err error) {
	pass, err := documents.Get[adoption](p.Store, adoptionKey)
	if err != nil || pass.Done {
		return pass.Done, false, err
	}
	last := p.ReleasedGone()
	filings, err := p.Store.Filings(pass.After, adoptBatch)
	if err != nil {
		return false, false, err
	}
	if recently := p.Store.Now() - filingLag.Milliseconds(); !last {
		filings = slices.DeleteFunc(filings, func(f store.Filing) bool { return f.Ended > recently })
	}
	var lines []store.Line
	for _, f := range filings {
		lines, pass.After = append(lines, f.PrivateLines()...), f.Place()
	}
	if err := p.Store.Index(nil, lines); err != nil {
		return false, false, err
	}
	// Prune may have dropped a match since it was read, and would never come back for its lines.
	lines = slices.DeleteFunc(lines, func(l store.Line) bool { ended, _ := store.SplitPlace(l.Text); return !p.Store.Outlived(ended) })
	if err := p.Store.Index(lines, nil); err != nil {
		return false, false, err
	}
	// An empty store has nothing to adopt, and is left empty.
	if pass.Done = last && len(filings) < adoptBatch; pass.After == "" || len(filings) == 0 && !pass.Done {
		return pass.Done, false, nil
	}
	_, err = documents.Update(p.Store, adoptionKey, func(stored *adoption) int64 {
		stored.After, stored.Done = max(stored.After, pass.After), stored.Done || pass.Done
		return forEver
	})
	return pass.Done && err == nil, len(filings) == adoptBatch && err == nil, err
}
