package documents

import (
	"time"

	"github.com/parlor/parlor/internal/store"
)

// OldestAge gives the age of the first thing that [Store.Prune] would drop, or 0 if there is nothing.
func OldestAge(s store.Store) (time.Duration, error) {
	first, err := s.Lines(dates, store.Range{Limit: 1})
	if len(first) == 0 {
		return 0, err
	}
	at, _ := store.CutStamp(first[0])
	return time.Duration(s.Now()-at) * time.Millisecond, err
}
