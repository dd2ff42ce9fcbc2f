package tournaments

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/journal"
)

// pageSize is how many pairings are in a page. It never changes, since a page's number says which it has.
const pageSize = 256

// pagesAtOnce keeps each read small enough not to hold up the store.
const pagesAtOnce = 16

// history is an arena's decided pairings, in the order in which they were decided. The older ones are in pages, which are
// documents. A page knows players only by their positions, so no erasure touches it, and every node writes the same one.
type history struct {
	// Paired counts all the pairings made, those under way too.
	Paired int `json:"paired,omitempty"`
	Pages  int `json:"pages,omitempty"`
	// Decided has those after the last page.
	Decided []pairing `json:"decided,omitempty"`
}

func (t *tournament) pageKey(page int) string { return fmt.Sprintf("pairings:%s:%d", t.Code, page) }

func (t *tournament) pageKeys() (keys []string) {
	for page := range t.Pages {
		keys = append(keys, t.pageKey(page))
	}
	return keys
}

// filePages stores each full page, and gives the event that drops its pairings from the state.
func (d *director) filePages() (*event, error) {
	next := d.state
	for ; len(next.Decided) >= pageSize; next.Pages++ {
		_, err := documents.Update(d.all.cfg.Store, next.pageKey(next.Pages), func(page *[]pairing) documents.Edit {
			*page = next.Decided[:pageSize]
			return documents.Edit{At: next.Ends + journal.LongLife.Milliseconds()} // so that it outlasts the tournament
		})
		if err != nil {
			return nil, err
		}
		next.Decided = next.Decided[pageSize:]
	}
	return &event{Whole: &next}, nil
}

// wholeRound gives an arena's pairings in the order in which they were made: those of its pages, and the latest.
func (all *Tournaments) wholeRound(keys []string, latest []pairing) ([]pairing, error) {
	round := latest
	for some := range slices.Chunk(keys, pagesAtOnce) {
		pages, err := documents.GetAll[[]pairing](all.cfg.Store, some)
		if err != nil {
			return nil, err
		}
		round = append(round, slices.Concat(pages...)...)
	}
	slices.SortFunc(round, func(a, b pairing) int { return a.Slot - b.Slot })
	return round, nil
}
