package embedded

import "github.com/cockroachdb/pebble/v2"

// Summarize keeps the summary until the next append, whose commit deletes it.
func (j *journal) Summarize(last uint64, summary []byte) {
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	change := func(b *pebble.Batch) { set(b, key("u", j.room), summary) }
	if !j.loaded || last != j.last {
		change = func(b *pebble.Batch) { remove(b, key("u", j.room)) }
	}
	if j.summarized = true; j.s.Ready() == nil {
		_ = j.s.apply(pebble.NoSync, change) // a lost one is made again
	}
	j.s.cfg.HeardSummary(summary)
}

// Summaries implements [store.Journals].
func (s *Store) Summaries(rooms []string) [][]byte {
	summaries := make([][]byte, len(rooms))
	for i, room := range rooms {
		summaries[i], _ = s.get(key("u", room))
	}
	return summaries
}
