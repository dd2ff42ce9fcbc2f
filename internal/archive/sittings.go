package archive

import (
	"github.com/parlor/parlor/internal/store"
)

const (
	// MaxCount is the most matches of a sitting that are counted. A page of sittings ends early once it has read as many lines.
	MaxCount = 10_000
	// linesAtOnce is the size of each further read, where sittings have left a page short.
	linesAtOnce = 1000
)

// Sitting gives a page of a player's matches of one sitting, as [Archive.History] does.
func (a *Archive) Sitting(player, sitting, cursor string, withPrivate bool) (Page, error) {
	return a.page(player, sittingIndex(indexOf(player, withPrivate), sitting), cursor)
}

// Sittings is [Archive.History] with one entry for each sitting: the player's last match of it, with a count.
// It reads no record of the others. A page may be short, or empty, and still have a next.
func (a *Archive) Sittings(player, cursor string, withPrivate bool) (page Page, err error) {
	w := walk{store: a.store, index: indexOf(player, withPrivate), cursor: cursor, counts: map[string]int{}}
	if page.Next, err = w.fill(); err != nil {
		return Page{}, err
	}
	page.Matches, err = a.matchesOf(player, w.shown)
	for i := range page.Matches {
		page.Matches[i].Count = w.counts[page.Matches[i].Sitting]
	}
	return page, err
}

// walk goes back through a history for one page. It cannot leap over a sitting, since other matches may have ended during it.
type walk struct {
	store  store.Documents
	index  string
	cursor string

	shown  []string
	counts map[string]int // of the sittings that it has come to
	read   int            // lines
}

// fill finds the page's lines, and gives the cursor of the next page.
func (w *walk) fill() (next string, err error) {
	next = w.cursor
	for limit := PageSize + 1; ; limit = linesAtOnce {
		lines, err := w.store.Lines(w.index, store.Range{Before: next, Limit: limit, Reverse: true})
		if err != nil {
			return "", err
		}
		for _, line := range lines {
			if w.read >= MaxCount {
				return next, nil
			}
			e := parseLine(line)
			shows, err := w.shows(e)
			switch {
			case err != nil:
				return "", err
			case shows && len(w.shown) == PageSize:
				return next, nil
			case shows:
				w.shown = append(w.shown, line)
			}
			next = e.position
			w.read++
		}
		if len(lines) < limit {
			return "", nil
		}
	}
}

// shows is true of a match with no sitting, and of the last of a sitting that no earlier page had.
func (w *walk) shows(e entry) (bool, error) {
	if _, met := w.counts[e.sitting]; met || e.sitting == "" {
		return !met, nil
	}
	index := sittingIndex(w.index, e.sitting)
	w.counts[e.sitting] = 0
	if w.cursor != "" {
		last, err := w.store.Lines(index, store.Range{Limit: 1, Reverse: true})
		if err != nil || len(last) > 0 && last[0] >= w.cursor {
			return false, err
		}
	}
	lines, err := w.store.Lines(index, store.Range{Limit: MaxCount})
	w.counts[e.sitting] = max(1, len(lines)) // the sitting's line may be yet to come
	w.read += len(lines)
	return true, err
}
