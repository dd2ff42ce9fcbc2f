package jobs

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// scene is a store in a bubble, where time passes only when all else waits.
type scene struct {
	t     *testing.T
	store store.Store
	began time.Time

	// Guarded by mu.
	mu       sync.Mutex
	runs     []time.Duration // since it began
	failures int             // that were reported
	log      strings.Builder
}

func play(t *testing.T, test func(s *scene)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) { test(&scene{t: t, store: storetest.Open(t, dir), began: time.Now()}) })
}

// node runs four jobs at once, and gives each run to handle with its number from 1.
func (s *scene) node(handle func(ctx context.Context, run int) (int64, error)) *Runner {
	r := New(Config{Store: s.store, Log: zerolog.New(s), OnRun: func(_ string, err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if err != nil {
			s.failures++
		}
	}})
	r.Handle("k", 4, func(ctx context.Context, _ string) (int64, error) {
		s.mu.Lock()
		s.runs = append(s.runs, time.Since(s.began))
		run := len(s.runs)
		s.mu.Unlock()
		return handle(ctx, run)
	})
	r.Start()
	s.t.Cleanup(r.Close)
	return r
}

func (s *scene) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

func (s *scene) schedule(key string) {
	testbed.Must(s.t, s.store.Schedule(store.Job{Kind: "k", Key: key, At: s.store.Now()}))
}

// wantWaits lets time go by, and checks the seconds before each run, to which jitter and the claims' pace may add.
func (s *scene) wantWaits(after time.Duration, seconds ...int) {
	s.t.Helper()
	time.Sleep(after)
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	storetest.Same(s.t, fmt.Sprint("the number of the runs at ", s.runs), len(s.runs), len(seconds))
	var last time.Duration
	for i, run := range s.runs {
		if wait, least := run-last, time.Duration(seconds[i])*time.Second; wait < least || wait > least*6/5+2*claimEvery {
			s.t.Fatalf("the runs came at %v, want waits of %d seconds", s.runs, seconds)
		}
		last = run
	}
}

var errFailed = errors.New("it failed")

func TestAFailureIsLoggedAndRetriedEverMoreSlowlyUntilASuccess(t *testing.T) {
	play(t, func(s *scene) {
		s.node(func(_ context.Context, run int) (int64, error) {
			switch run {
			case 8:
				return s.store.Now() + 5000, nil
			case 10:
				return s.store.Now() + 20_000, errFailed
			case 11:
				return 0, nil
			}
			return 0, errFailed
		})
		s.schedule("a")
		s.wantWaits(5*time.Minute, 0, 1, 2, 4, 8, 16, 32, 50, 5, 1, 20)
		storetest.Reads(s.t, "the failures reported and logged", []int{s.failures, strings.Count(s.log.String(), "it failed")}, "[9 9]")
	})
}

func TestAfterAnOutageAJobIsDueAtTheEndOfItsLease(t *testing.T) {
	play(t, func(s *scene) {
		s.node(func(context.Context, int) (int64, error) { return 0, store.Unavailable(errFailed) })
		s.schedule("a")
		s.wantWaits(8*time.Second, 0, 3, 3)
		storetest.Same(s.t, "the log", s.log.String(), "")
	})
}

func TestASlowJobIsHeldUntilItsNodeStops(t *testing.T) {
	play(t, func(s *scene) {
		first := s.node(func(ctx context.Context, _ int) (int64, error) { <-ctx.Done(); return 0, ctx.Err() })
		s.schedule("a")
		s.wantWaits(time.Second, 0)
		s.node(func(context.Context, int) (int64, error) { time.Sleep(2 * lease); return 0, nil })
		s.wantWaits(9*time.Second, 0)
		first.Close()
		s.wantWaits(time.Minute, 0, 11)
	})
}

func TestAJobThatIsScheduledWhileItRunsRunsAgain(t *testing.T) {
	play(t, func(s *scene) {
		s.node(func(_ context.Context, run int) (next int64, err error) {
			if run == 1 {
				err = s.store.Schedule(store.Job{Kind: "k", Key: "a", At: s.store.Now() + 10_000})
				time.Sleep(2 * lease)
			}
			return 0, err
		})
		s.schedule("a")
		s.wantWaits(time.Minute, 0, 10)
	})
}

func TestABacklogIsWorkedOffWithNoPauseAndAFewAtOnce(t *testing.T) {
	play(t, func(s *scene) {
		for i := range 400 {
			s.schedule(fmt.Sprint(i))
		}
		s.node(func(context.Context, int) (int64, error) { time.Sleep(10 * time.Millisecond); return 0, nil })
		s.wantWaits(time.Minute, make([]int, 400)...)
		storetest.Same(s.t, "the time of the last of 100 rounds", s.runs[399], 990*time.Millisecond)
	})
}
