package webhooks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

var errDown = errors.New("the receiver is down")

// node is an outbox on the embedded store, in a bubble where time passes only when all else waits.
type node struct {
	Outbox
	t     *testing.T
	dir   string
	began time.Time
	stop  func()

	mu    sync.Mutex
	tries []time.Duration // since it began
}

// scene gives each try to answer, with its number from 1.
func scene(t *testing.T, answer func(ctx context.Context, try int) error, play func(n *node)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		n := &node{t: t, dir: dir, began: time.Now()}
		n.Outbox = Outbox{Name: "test", Log: zerolog.Nop(), Deliver: func(ctx context.Context, _ string, _ []byte) error {
			n.mu.Lock()
			n.tries = append(n.tries, time.Since(n.began))
			try := len(n.tries)
			n.mu.Unlock()
			return answer(ctx, try)
		}}
		n.start()
		defer func() { n.stop() }()
		play(n)
	})
}

func (n *node) start() {
	s, err := embedded.Open(n.dir, store.Config{Log: zerolog.Nop(), OnPairing: func() {}, OnOutage: func() {}})
	testbed.Must(n.t, err)
	stop := make(chan struct{})
	var running sync.WaitGroup
	n.Store, n.stop = s, func() { close(stop); running.Wait(); testbed.Must(n.t, s.Close()) }
	running.Go(func() { n.Run(stop) })
}

func (n *node) restart(down time.Duration) {
	n.stop()
	time.Sleep(down)
	n.start()
}

// add announces an event that happened as the scene began.
func (n *node) add(id string) {
	testbed.Must(n.t, n.Add(protocol.Event{ID: id, Until: n.began.Add(store.JournalLife).UnixMilli(), Data: []byte("{}")}))
}

// triesAfter lets time go by, and gives the times of all tries.
func (n *node) triesAfter(d time.Duration) []time.Duration {
	time.Sleep(d)
	synctest.Wait()
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.tries)
}

func (n *node) want(what string, got, want any) {
	n.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		n.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// wantWaits checks the time before each try, to which jitter and the claims' pace may add.
func (n *node) wantWaits(tries []time.Duration, least ...time.Duration) {
	n.t.Helper()
	n.want("the number of tries", len(tries), len(least))
	var last time.Duration
	for i, try := range tries {
		if wait := try - last; wait < least[i] || wait > least[i]*6/5+2*claimEvery {
			n.t.Fatalf("the tries came at %v, want waits of %v", tries, least)
		}
		last = try
	}
}

func TestAnEventIsTriedEverMoreSlowlyForADay(t *testing.T) {
	scene(t, func(context.Context, int) error { return errDown }, func(n *node) {
		n.add("a")
		n.triesAfter(10 * time.Second)
		n.add("a")
		n.restart(0)
		n.wantWaits(n.triesAfter(30*time.Second), 0, time.Second, 2*time.Second, 4*time.Second, 8*time.Second, 16*time.Second)
		n.restart(23 * time.Hour)
		n.want("the tries within the day", len(n.triesAfter(90*time.Second)), 8)
		n.restart(time.Hour)
		n.want("the tries with the last", len(n.triesAfter(time.Second)), 9)
		n.restart(2 * time.Hour)
		n.want("the tries after that", len(n.triesAfter(time.Second)), 9)
	})
}

func TestAnEventThatWasDeliveredIsNeverSentAgain(t *testing.T) {
	scene(t, func(context.Context, int) error { return nil }, func(n *node) {
		for range 6 { // until its mark has expired
			n.add("a")
			n.add("a")
			n.wantWaits(n.triesAfter(2*lease), 0)
			n.restart(12 * time.Hour)
		}
		left, err := n.Store.Get(n.key("a"))
		n.want("what the store still has", fmt.Sprint(left, err), "[[]] <nil>")
	})
}

func TestAnAddThatWasCutShortIsFinishedByTheNext(t *testing.T) {
	scene(t, func(context.Context, int) error { return nil }, func(n *node) {
		n.add("a")
		n.Store.Done(n.Name, "a") // as if it had never been scheduled
		n.want("the tries", n.triesAfter(time.Second), "[]")
		n.add("a")
		n.wantWaits(n.triesAfter(time.Second), time.Second)
	})
}

func TestAReceiverThatPanicsOrIsSlowIsTriedAgain(t *testing.T) {
	scene(t, func(ctx context.Context, try int) error {
		if try == 1 {
			panic("a bug in the site")
		}
		if try == 2 {
			<-ctx.Done()
		}
		return ctx.Err()
	}, func(n *node) {
		n.add("a")
		n.wantWaits(n.triesAfter(time.Minute), 0, time.Second, tryWithin+2*time.Second)
	})
}

func TestABusyReceiverIsLeftAloneAsLongAsItAsks(t *testing.T) {
	scene(t, func(_ context.Context, try int) error {
		if try == 1 {
			return busyError{errDown, 30 * time.Second}
		}
		return nil
	}, func(n *node) {
		n.add("a")
		n.triesAfter(time.Second)
		n.restart(0)
		n.add("a")
		n.wantWaits(n.triesAfter(time.Minute), 0, 30*time.Second)
	})
}

func TestAReceiverThatNeverAnswersHoldsFewEventsAndNoShutdown(t *testing.T) {
	const events = 10 * atOnce
	var never atomic.Pointer[chan struct{}]
	scene(t, func(_ context.Context, try int) error {
		if try <= atOnce {
			<-*never.Load()
		}
		return nil
	}, func(n *node) {
		never.Store(new(make(chan struct{})))
		defer close(*never.Load())
		for i := range events {
			n.add(fmt.Sprint(i))
		}
		n.want("the tries under way", len(n.triesAfter(time.Minute)), atOnce)
		n.restart(0)
		n.want("the tries a second after a restart", len(n.triesAfter(time.Second)), events)
		n.want("the tries with those that were interrupted", len(n.triesAfter(lease)), events+atOnce)
	})
}
