package embedded

import (
	"errors"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// Summarize implements [store.Summaries].
func (s *Store) Summarize(room string, summary []byte) {
	if s.Ready() == nil {
		_ = s.apply(pebble.NoSync, func(b *pebble.Batch) { set(b, key("u", room), summary) }) // a lost one is made again
	}
	s.cfg.HeardSummary(summary)
}

// Summaries implements [store.Summaries].
func (s *Store) Summaries(rooms []string) (summaries [][]byte, err error) {
	summaries = make([][]byte, len(rooms))
	for i, room := range rooms {
		if summaries[i], err = s.get(key("u", room)); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return summaries, nil
}
