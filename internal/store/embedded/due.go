package embedded

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/RaduBerinde/btreemap"
	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// dueJobs has a copy of the jobs in memory, by kind, so that a claim that
// finds nothing reads nothing. Leases are only there, and end with the process.
type dueJobs struct {
	mu     sync.Mutex
	kinds  map[string]*jobList
	claims int // so far
}

// jobList has the jobs of one kind.
type jobList struct {
	byKey map[string]job
	// inOrder lets a claim cost the same however many jobs wait. Rooms wait for its lock.
	inOrder *btreemap.BTreeMap[job, struct{}]
}

type job struct {
	at    int64
	key   string
	claim int // its number, or 0
}

func (a job) compare(b job) int {
	return cmp.Or(cmp.Compare(a.at, b.at), strings.Compare(a.key, b.key))
}

func (l *jobList) set(j job) {
	l.drop(j.key)
	l.byKey[j.key] = j
	l.inOrder.ReplaceOrInsert(j, struct{}{})
}

func (l *jobList) drop(key string) {
	l.inOrder.Delete(l.byKey[key])
	delete(l.byKey, key)
}

// withJobs calls use with the jobs of one kind, which it reads from the disk the first time.
func (s *Store) withJobs(kind string, use func(*jobList)) error {
	s.due.mu.Lock()
	defer s.due.mu.Unlock()
	if err := s.Ready(); err != nil {
		return err
	}
	if s.due.kinds[kind] == nil {
		list := &jobList{map[string]job{}, btreemap.New[job, struct{}](16, job.compare)}
		err := s.scan(key("d", kind), func(key, at string) bool {
			list.set(job{at: parseStamp(at), key: key})
			return true
		})
		if err != nil {
			return err
		}
		s.due.kinds[kind] = list
	}
	use(s.due.kinds[kind])
	return nil
}

// unsavedJobs has the changes to jobs that go with the next batch, and so need no write of their own.
type unsavedJobs struct {
	mu   sync.Mutex
	jobs []store.Job
}

func (u *unsavedJobs) moveTo(b *pebble.Batch) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, job := range u.jobs {
		if job.At == 0 {
			remove(b, key("d", job.Kind, job.Key))
		} else {
			set(b, key("d", job.Kind, job.Key), []byte(store.Stamp(job.At)))
		}
	}
	u.jobs = slices.Delete(u.jobs, 0, len(u.jobs))
}

// saveJob has a job stored no later than any write that follows. A time of 0 deletes it.
func (s *Store) saveJob(kind, name string, at int64) {
	s.unsaved.mu.Lock()
	s.unsaved.jobs = append(s.unsaved.jobs, store.Job{Kind: kind, Key: name, At: at})
	s.unsaved.mu.Unlock()
	s.writes.owe()
}

// Schedule implements [store.Due].
func (s *Store) Schedule(due store.Job) error {
	if due.At <= s.Now() { // what is urgent should not wait for another write
		defer s.writes.flush()
	}
	return s.withJobs(due.Kind, func(list *jobList) {
		list.set(job{at: due.At, key: due.Key})
		s.saveJob(due.Kind, due.Key, max(1, due.At))
	})
}

// Cancel implements [store.Due].
func (s *Store) Cancel(kind, key string) {
	_ = s.withJobs(kind, func(list *jobList) {
		list.drop(key)
		s.saveJob(kind, key, 0)
	})
}

// Claim implements [store.Due].
func (s *Store) Claim(most map[string]int, lease time.Duration) (claimed []store.Job, err error) {
	now := s.Now()
	for kind, n := range most {
		err := s.withJobs(kind, func(list *jobList) {
			earlier := len(claimed)
			s.due.claims++
			for due := range list.inOrder.Ascend(btreemap.Min[job](), btreemap.LT(job{at: now + 1})) {
				if len(claimed)-earlier >= n {
					break
				}
				claimed = append(claimed, store.Job{Kind: kind, Key: due.key, At: now + lease.Milliseconds(), Claim: s.due.claims})
			}
			for _, due := range claimed[earlier:] {
				list.set(job{due.At, due.Key, due.Claim})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return claimed, nil
}

// Reschedule implements [store.Due].
func (s *Store) Reschedule(claimed store.Job, at int64) {
	_ = s.withJobs(claimed.Kind, func(list *jobList) {
		if list.byKey[claimed.Key] != (job{claimed.At, claimed.Key, claimed.Claim}) {
			return
		}
		if at == 0 {
			list.drop(claimed.Key)
		} else {
			list.set(job{at, claimed.Key, claimed.Claim})
		}
		s.saveJob(claimed.Kind, claimed.Key, at)
	})
}
