package store_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestASummaryIsHeardAndIsKeptUntilItsJournalChanges(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		const first, second, late = `{"seq": 1}`, `{"seq": 1, "name": "Zoë B"}`, `{"seq": 0}`
		attach := func() store.Journal {
			j := s.Attach("K7QW2M", deaf{})
			got(j.Sync(0, store.Viewers{}))
			return j
		}
		stored := func() string { return fmt.Sprintf("%s", s.Summaries([]string{"K7QW2N", "K7QW2M"})) }
		summarize := func(j store.Journal, seq int64, summary, kept string) {
			j.Summarize(entry(seq).ID, []byte(summary))
			testbed.Eventually(t, summary+" to be heard", func() bool {
				_, heard := s.summaries.LoadAndDelete(summary)
				return heard
			})
			same(t, "the summaries", stored(), "[ "+kept+"]")
		}
		j := attach()
		got(j.Append(0, true, entry(1)))
		summarize(j, 1, first, first)
		summarize(j, 1, second, second)
		j.Close()
		s.reopen(0)
		same(t, "the summaries after a restart", stored(), "[ "+second+"]")

		j = attach()
		defer j.Close()
		for seq := int64(2); seq < 4; seq++ {
			got(j.Append(entry(seq-1).ID, seq == 3, entry(seq)))
			same(t, "the summaries after a change", stored(), "[ ]")
			summarize(j, seq, first, first)
		}
		summarize(j, 2, late, "")
		same(t, "the summaries of no room", len(s.Summaries(nil)), 0)
	})
}
