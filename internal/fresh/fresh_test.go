package fresh

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestThoseWhoAskDuringAReadShareTheNextAfterARest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Read[time.Duration]
		var all sync.WaitGroup
		start, answers := time.Now(), make([]time.Duration, 4)
		for i, asksAt := range []time.Duration{0, 1, 2, 500} {
			all.Go(func() {
				time.Sleep(asksAt)
				answers[i], _ = shared.Get(100, func() (time.Duration, error) {
					defer time.Sleep(10 * time.Nanosecond)
					return time.Since(start), nil
				})
			})
		}
		all.Wait()
		if want := []time.Duration{0, 100, 100, 500}; !slices.Equal(answers, want) {
			t.Errorf("they got the reads that began at %v, want %v", answers, want)
		}
	})
}
