package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestThingsDue(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		later := time.Now().Add(time.Hour).UnixMilli()
		testbed.Must(t, errors.Join(
			s.Schedule("k", "third", 3), s.Schedule("k", "first", later), s.Schedule("k", "first", 1), s.Schedule("k", "second", 2),
			s.Schedule("k", "later", 1), s.Schedule("k", "later", later), s.Schedule("k", "done", 1), s.Schedule("other", "first", 1),
		))
		s.Done("k", "done")
		s.reopen(0)
		reads(t, "a claim of two", got(s.Claim("k", 2, time.Hour)), "[first second]")
		reads(t, "the next claim", got(s.Claim("k", 9, 50*time.Millisecond)), "[third]")
		testbed.Eventually(t, "its lease to end", func() bool { return len(got(s.Claim("k", 9, time.Hour))) == 1 })
		reads(t, "a claim while all are leased", got(s.Claim("k", 9, time.Hour)), "[]")
		reads(t, "a claim of another kind", got(s.Claim("other", 9, time.Hour)), "[first]")
	})
}

func TestRoomsOfAnEarlierReleaseAreMadeDueOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.Attach("K7QW2M", deaf{})
		got(j.Sync(0, store.Viewers{}))
		got(j.Append(0, true, entry(1)))
		j.Close()
		testbed.Must(t, s.Adopt("room", nil))
		reads(t, "what is due", got(s.Claim("room", 9, time.Hour)), "[K7QW2M]")
		s.Done("room", "K7QW2M")
		s.reopen(0)
		testbed.Must(t, s.Adopt("room", nil))
		reads(t, "what is due after the next start", got(s.Claim("room", 9, time.Hour)), "[]")
	})
}
