package actor

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// timer is an actor with an empty journal, which is due when it is told to be.
type timer struct {
	journal.Machine[*tick] // an empty journal calls only the methods below

	shell   *Shell
	replica *journal.Replica[*tick]
	due     int64
}

type tick struct{}

func (*tick) Cuts() bool           { return false }
func (*tick) Encode([]byte) []byte { return nil }

func (*timer) Attempt(work func() error) error { return work() }
func (a *timer) Advance() error                { return a.replica.CatchUp() }
func (*timer) Busy() bool                      { return false }
func (*timer) Alarm()                          {}
func (a *timer) Due() int64                    { return a.due }
func (*timer) Release()                        {}
func (*timer) Viewers() store.Viewers          { return store.Viewers{} }
func (*timer) Synced(store.Status)             {}

type faultyStore struct {
	store.Store
	cannotSchedule atomic.Bool
}

func (s *faultyStore) Schedule(job store.Job) error {
	if s.cannotSchedule.Load() {
		return store.ErrUnavailable
	}
	return s.Store.Schedule(job)
}

// scene runs a test on the embedded store, in a bubble where time passes only when all else waits.
func scene(t *testing.T, play func(t *testing.T, timers *Registry[*timer], s *faultyStore)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		opened, err := embedded.Open(dir, store.Config{})
		testbed.Must(t, err)
		defer opened.Close()
		s := &faultyStore{Store: opened}
		timers := NewRegistry(Config{Store: s, Kind: "timer"}, func(shell *Shell) *timer {
			a := &timer{shell: shell}
			a.replica = Attach[*tick](shell, a)
			return a
		})
		defer timers.Close()
		play(t, timers, s)
	})
	// Pebble pools channels, which must not pass from one bubble to the next. Two collections empty a pool.
	runtime.GC()
	runtime.GC()
}

// hold keeps an actor in a task until the function that it gives is called.
func hold(timers *Registry[*timer]) (held *timer, release func()) {
	began, released := make(chan *timer), make(chan struct{})
	timers.Go(func(ctx context.Context) {
		_ = timers.Do(ctx, "a", func(a *timer) error {
			began <- a
			<-released
			return nil
		})
	})
	return <-began, func() { close(released) }
}

func TestAnActorStaysInMemoryUntilItsReminderIsStored(t *testing.T) {
	scene(t, func(t *testing.T, timers *Registry[*timer], s *faultyStore) {
		s.cannotSchedule.Store(true)
		testbed.Must(t, timers.Do(t.Context(), "a", func(a *timer) error {
			a.due = s.Now()
			return nil
		}))
		time.Sleep(time.Second)
		before := timers.Len()
		s.cannotSchedule.Store(false)
		time.Sleep(time.Second)
		due, err := s.Claim(map[string]int{"timer": 9}, time.Second)
		if before != 1 || timers.Len() != 0 || len(due) != 1 {
			t.Errorf("in memory there were %d and then %d, and the jobs are %v, %v", before, timers.Len(), due, err)
		}
	})
}

func TestWorkThatWaitsAsAnActorLeavesLoadsItAgain(t *testing.T) {
	scene(t, func(t *testing.T, timers *Registry[*timer], _ *faultyStore) {
		first, release := hold(timers)
		time.AfterFunc(time.Second, release)
		testbed.Must(t, timers.Do(t.Context(), "a", func(second *timer) error {
			if second == first {
				t.Error("an actor that nothing used has stayed in memory")
			}
			return nil
		}))
	})
}

func TestAStuckActorHoldsUpOneReminderAndOnlySoMuchNews(t *testing.T) {
	scene(t, func(t *testing.T, timers *Registry[*timer], _ *faultyStore) {
		stuck, release := hold(timers)
		defer release()
		began := time.Now()
		for range 3 {
			if _, err := timers.Wake(t.Context(), "a"); !errors.Is(err, errStuck) || time.Since(began) != wakeWithin {
				t.Errorf("a reminder gave %v after %v", err, time.Since(began))
			}
		}
		for range 2 * maxNews {
			listener{stuck.shell}.Appended(0, store.Entry{})
		}
		if waiting := len(stuck.shell.inbox.urgent); waiting != maxNews+1 {
			t.Errorf("%d tasks wait, want %d and one to read the store", waiting, maxNews)
		}
	})
}
