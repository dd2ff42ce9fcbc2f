package redis

import (
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// onJobs makes a call of schedule.lua or claim.lua.
func (s *Store) onJobs(script *script, kind string, args ...any) *call {
	return script.with(2, s.hub("due"), s.hub("due:"+kind), kind).followedBy(args)
}

// Schedule implements [store.Due].
func (s *Store) Schedule(job store.Job) error {
	return s.doAll(s.onJobs(scheduleScript, job.Kind, job.Key, job.At))
}

// Cancel implements [store.Due].
func (s *Store) Cancel(kind, key string) { s.send(command("zrem", s.hub("due:"+kind), key)) }

// Reschedule implements [store.Due].
func (s *Store) Reschedule(claimed store.Job, at int64) {
	s.send(s.onJobs(scheduleScript, claimed.Kind, claimed.Key, at, claimed.At, claimed.Claim))
}

// Claim implements [store.Due]. While nothing is due it costs Redis one command.
func (s *Store) Claim(most map[string]int, lease time.Duration) (claimed []store.Job, err error) {
	kinds, err := s.do(command("zrangebyscore", s.hub("due"), "-inf", s.Now()+1))
	claims, number := map[string]*call{}, 100+rand.IntN(900) // three digits, as schedule.lua needs
	for _, kind := range kinds.texts() {
		if most[kind] > 0 {
			claims[kind] = s.send(s.onJobs(claimScript, kind, most[kind], lease.Milliseconds(), number))
		}
	}
	for kind, claim := range claims {
		got, failure := claim.wait()
		if failure != nil {
			err = failure
		}
		for _, key := range got.at(1).texts() {
			claimed = append(claimed, store.Job{Kind: kind, Key: key, At: got.at(0).int(), Claim: number})
		}
	}
	return claimed, err
}
