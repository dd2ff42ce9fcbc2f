// Package jobs does the work that is due in the store, on whichever node claims it first.
//
// Each kind of job has a handler. A job stays in the store until its handler has succeeded, so it
// outlives a crash, and it may be run early or twice: a handler must be safe to repeat. A claim is a
// lease, which the node renews while the handler runs. What a handler answers is stored only if the
// job has not been scheduled again meanwhile.
package jobs

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
)

const (
	claimEvery = 250 * time.Millisecond
	// lease is how long a job waits if its node dies, or cannot reach the store.
	lease = 3 * time.Second
	// longestRetry is the longest wait after a failure, unless the handler asks for another.
	longestRetry = time.Minute
	// maxFailing is how many jobs' failures a node counts. Past that it starts counting afresh.
	maxFailing = 10_000
)

// Handler does a job, and gives the time at which it is due again, or 0 if it is done. After an error
// with no time, the job is tried again later. It must return once its context has ended.
type Handler func(ctx context.Context, key string) (next int64, err error)

// Config is what a [Runner] needs.
type Config struct {
	Store store.Store
	Log   zerolog.Logger
	// OnRun, if given, is told of each job that has been run.
	OnRun func(kind string, err error)
}

// Runner claims jobs for one node.
type Runner struct {
	// Set once.
	cfg     Config
	open    context.Context
	shut    context.CancelFunc
	wake    chan struct{}
	running sync.WaitGroup

	// Guarded by mu.
	mu       sync.Mutex
	kinds    map[string]*kind
	failures map[string]int // in a row, by kind and key
}

type kind struct {
	handle Handler
	free   int  // how many more may run at once
	behind bool // the last claim took all that it could
}

// New makes a runner, which claims nothing until [Runner.Start].
func New(cfg Config) *Runner {
	r := &Runner{cfg: cfg, wake: make(chan struct{}, 1), kinds: map[string]*kind{}, failures: map[string]int{}}
	r.open, r.shut = context.WithCancel(context.Background())
	return r
}

// Handle has this node run jobs of a kind, up to so many at once.
func (r *Runner) Handle(name string, atOnce int, handle Handler) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kinds[name] = &kind{handle: handle, free: atOnce}
}

// Start begins to claim jobs.
func (r *Runner) Start() {
	r.running.Go(func() {
		for r.open.Err() == nil {
			r.claim()
			select {
			case <-r.open.Done():
			case <-r.wake:
			// The wait varies, or one node could be first to every lease that runs out.
			case <-time.After(claimEvery/2 + rand.N(claimEvery).Truncate(time.Millisecond)):
			}
		}
	})
}

// Close ends the handlers' contexts and waits for them. Their jobs stay in the store.
func (r *Runner) Close() {
	r.shut()
	r.running.Wait()
}

func (r *Runner) claim() {
	most := map[string]int{}
	r.mu.Lock()
	for name, k := range r.kinds {
		most[name] = k.free
	}
	r.mu.Unlock()
	claimed, _ := r.cfg.Store.Claim(most, lease) // the store reports its own outages
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range claimed {
		k := r.kinds[job.Kind]
		k.free--
		most[job.Kind]--
		r.running.Go(func() { r.run(k, job) })
	}
	for name, left := range most {
		r.kinds[name].behind = left == 0
	}
}

func (r *Runner) run(k *kind, job store.Job) {
	held := hold(r.cfg.Store, job)
	next, err := k.handle(r.open, job.Key)
	job = held.release()
	// After an outage or a stop the job is simply due again, once its lease has ended.
	if err == nil || r.open.Err() == nil && !errors.Is(err, store.ErrUnavailable) {
		r.cfg.Store.Reschedule(job, r.nextRun(job, next, err))
	}
	if r.cfg.OnRun != nil {
		r.cfg.OnRun(job.Kind, err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	k.free++
	if k.behind && err == nil { // so jobs that fail are tried only so often, however many wait
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
}

// nextRun logs a failure, and gives the time at which a job is due again.
func (r *Runner) nextRun(job store.Job, asked int64, err error) int64 {
	id, now := job.Kind+" "+job.Key, r.cfg.Store.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		delete(r.failures, id)
		return asked
	}
	if len(r.failures) == maxFailing {
		clear(r.failures)
	}
	r.failures[id]++
	if asked == 0 {
		asked = now + Backoff(r.failures[id], longestRetry).Milliseconds()
	}
	r.cfg.Log.Warn().Str("job", job.Kind).Str("key", job.Key).Err(err).
		Stringer("retry_in", time.Duration(asked-now)*time.Millisecond).Msg("a job failed; trying again")
	return asked
}

// Backoff gives the wait after so many failures in a row. It doubles from a second, and has up to a
// fifth added at random, so that jobs that failed together do not come back together.
func Backoff(failures int, longest time.Duration) time.Duration {
	wait := min(time.Second<<min(failures-1, 20), longest*5/6)
	return wait + rand.N(wait/5)
}
