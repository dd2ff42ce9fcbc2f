package store_test

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func (s *subject) schedule(key string, at int64) {
	s.t.Helper()
	testbed.Must(s.t, s.Schedule(store.Job{Kind: "k", Key: key, At: at}))
}

func (s *subject) claim(most int, lease time.Duration) []store.Job {
	return storetest.Got(s.Claim(map[string]int{"k": most}, lease))
}

func keys(jobs []store.Job) (list []string) {
	for _, job := range jobs {
		list = append(list, job.Key)
	}
	return list
}

// awaitClaim claims until a job is due.
func (s *subject) awaitClaim(lease time.Duration) (jobs []store.Job) {
	s.t.Helper()
	testbed.Eventually(s.t, "a job to be due", func() bool {
		jobs = s.claim(9, lease)
		return len(jobs) > 0
	})
	return jobs
}

func TestJobsAreClaimedInOrderAndAgainAfterTheirLease(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		later := s.Now() + time.Hour.Milliseconds()
		s.schedule("third", 3)
		s.schedule("first", later)
		s.schedule("first", 1)
		s.schedule("second a/b", 2)
		s.schedule("later", 1)
		s.schedule("later", later)
		testbed.Must(t, s.Schedule(store.Job{Kind: "other", Key: "first", At: 1}))
		s.reopen()
		storetest.Reads(t, "a claim of none", s.claim(0, time.Hour), "[]")
		storetest.Reads(t, "a claim of two", keys(s.claim(2, time.Hour)), "[first second a/b]")
		storetest.Reads(t, "the next claim", keys(s.claim(9, 50*time.Millisecond)), "[third]")
		storetest.Reads(t, "a claim after its lease", keys(s.awaitClaim(time.Hour)), "[third]")
		storetest.Reads(t, "a claim while all are leased", s.claim(9, time.Hour), "[]")
		storetest.Reads(t, "a claim of another kind", keys(storetest.Got(s.Claim(map[string]int{"other": 9}, time.Hour))), "[first]")
	})
}

func TestAJobThatIsCanceledIsNotClaimed(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		s.schedule("canceled", 1)
		s.Cancel("k", "canceled")
		s.Cancel("k", "unknown")
		s.schedule("kept", 2)
		s.reopen()
		storetest.Reads(t, "a claim", keys(s.claim(9, time.Hour)), "[kept]")
	})
}

func TestAClaimedJobIsMovedOrDropped(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		s.schedule("dropped", 1)
		s.schedule("moved", 2)
		jobs := s.claim(9, time.Hour)
		s.Reschedule(jobs[0], 0)
		s.Reschedule(jobs[0], 1)
		s.Reschedule(jobs[1], jobs[1].At+1) // as a lease is renewed
		jobs[1].At++
		s.Reschedule(jobs[1], 1)
		s.reopen()
		storetest.Reads(t, "what is due", keys(s.claim(9, time.Hour)), "[moved]")
	})
}

func TestAnOutdatedClaimDropsNoJob(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *subject) {
		const brief = 50 * time.Millisecond
		s.schedule("job", 1)
		job := s.awaitClaim(brief)[0]
		s.schedule("job", job.At) // for the very end of the lease
		s.Reschedule(job, 0)

		job = s.awaitClaim(time.Hour)[0]
		s.schedule("job", 1)
		s.Reschedule(job, 0)

		job = s.awaitClaim(brief)[0]
		later := s.awaitClaim(brief)[0]
		s.Reschedule(job, 0)
		if job.Claim != later.Claim { // two claims on Redis have one chance in 900 of the same number
			job.At = later.At // as after a renewal in the millisecond of the later claim
			s.Reschedule(job, 0)
		}
		s.awaitClaim(brief)
	})
}
