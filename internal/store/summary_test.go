package store_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestASummaryIsHeardAndTheLatestIsKept(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		const first, second, other = `{"seq": 1}`, `{"seq": 2, "name": "Zoë B"}`, `{"seq": 7}`
		s.Summarize("K7QW2M", []byte(first))
		s.Summarize("K7QW2M", []byte(second))
		s.Summarize("K7QW2P", []byte(other))
		stored := func() string { return fmt.Sprintf("%s", got(s.Summaries([]string{"K7QW2P", "K7QW2N", "K7QW2M"}))) }
		want := "[" + other + "  " + second + "]"
		for _, summary := range []string{first, second, other} {
			testbed.Eventually(t, summary+" to be heard", func() bool {
				_, heard := s.summaries.Load(summary)
				return heard && stored() == want
			})
		}
		s.reopen(0)
		same(t, "the summaries after a restart", stored(), want)
		same(t, "the summaries of no room", len(got(s.Summaries(nil))), 0)
	})
}
