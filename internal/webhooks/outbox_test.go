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
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/posting"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

var errDown = errors.New("the receiver is down")

// These are as in package jobs.
const claimEvery, lease = 250 * time.Millisecond, 3 * time.Second

// node is an outbox on the embedded store, in a bubble where time passes only when all else waits.
type node struct {
	*Events
	receiver Receiver
	t        *testing.T
	dir      string
	began    time.Time
	stop     func()

	mu    sync.Mutex
	tries []time.Duration // since it began
	body  string          // of the last try
}

// scene gives each try to answer, with its number from 1.
func scene(t *testing.T, answer func(ctx context.Context, try int) error, play func(n *node)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		n := &node{t: t, dir: dir, began: time.Now()}
		n.receiver = Receiver{Name: "test", Deliver: func(ctx context.Context, _ string, body []byte) error {
			n.mu.Lock()
			n.tries = append(n.tries, time.Since(n.began))
			n.body = string(body)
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
	s := storetest.Open(n.t, n.dir)
	runner := jobs.New(jobs.Config{Store: s})
	n.Events = New(s, runner, zerolog.Nop(), n.receiver)
	runner.Start()
	n.stop = func() { runner.Close(); testbed.Must(n.t, s.Close()) }
}

func (n *node) restart(down time.Duration) {
	n.stop()
	time.Sleep(down)
	n.start()
}

// add announces an event that happened as the scene began.
func (n *node) add(id string) {
	testbed.Must(n.t, n.Add(protocol.Event{ID: id, Until: n.began.Add(journal.Life).UnixMilli(), Data: []byte("{}")}))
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
		left, err := n.store.Get(n.outboxes[0].key("a"))
		n.want("what the store still has", fmt.Sprint(left, err), "[[]] <nil>")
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
			return posting.StatusError{Status: 429, Wait: 30 * time.Second}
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

func taken(context.Context, int) error { return nil }

func (n *node) ended(players ...string) features.Match {
	return features.Match{Record: storetest.Record(n.store.Now(), players...), Room: "K7QW2M"}
}

// on gives the events of a node that runs no jobs.
func on(s store.Store, receivers ...Receiver) *Events {
	return New(s, jobs.New(jobs.Config{Store: s}), zerolog.Nop(), receivers...)
}

func TestAnAddThatWasCutShortIsFinishedByTheNext(t *testing.T) {
	scene(t, taken, func(n *node) {
		storetest.CrashAtEachStep(n.t, n.store, func(step int, doomed store.Store) error {
			m := n.ended("ada")
			err := on(doomed, n.receiver).MatchEnded(m)
			testbed.Must(n.t, n.MatchEnded(m))
			n.want("the tries", len(n.triesAfter(time.Second)), step+1)
			return err
		})
	})
}

func TestAnEventOutlastsAWeekendWithNoNode(t *testing.T) {
	scene(t, func(_ context.Context, try int) error { return map[int]error{1: errDown}[try] }, func(n *node) {
		n.triesAfter(0)
		m := n.ended("ada", "lin")
		testbed.Must(n.t, n.MatchEnded(m))
		n.restart(72 * time.Hour)
		n.want("the tries", len(n.triesAfter(time.Minute)), 2)
		n.want("the body", gjson.Get(n.body, "[type,data.match,data.room,data.seats.#.name]"), `["match.ended","`+m.Match+`","K7QW2M",["ADA","LIN"]]`)
		n.want("the events that name her", storetest.Got(n.store.Lines(namedIndex("ada"), store.Range{})), "[]")
	})
}

func TestAnEndIsSentThoughItWasCutShortWeeksAgo(t *testing.T) {
	scene(t, taken, func(n *node) {
		m := n.ended("ada")
		n.restart(waitingLife - 24*time.Hour)
		testbed.Must(n.t, n.MatchEnded(m))
		n.want("the tries", len(n.triesAfter(time.Second)), 1)
	})
}

func TestAWaitingEventLosesAnErasedNameAndALaterEventKeepsIt(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		events := on(s, Receiver{Name: "site"}, Receiver{Name: "hook", OnlyEnds: true})
		storetest.CrashAtEachStep(t, s, func(step int, doomed store.Store) error {
			mark := erasure.Mark{Player: fmt.Sprint("ada", step), At: s.Now()}
			before, after := storetest.Record(mark.At, "lin", mark.Player), storetest.Record(mark.At+1, "lin", mark.Player)
			testbed.Must(t, errors.Join(events.MatchEnded(features.Match{Record: before}), events.MatchEnded(features.Match{Record: after})))
			err := on(doomed).Erase(t.Context(), mark)
			testbed.Must(t, on(s).Erase(t.Context(), mark))
			for _, o := range events.outboxes {
				stored := storetest.Got(s.Get(o.key(endPrefix+before.Match), o.key(endPrefix+after.Match)))
				storetest.Reads(t, "the earlier seats", gjson.GetBytes(stored[0], "body.data.seats.#.[id,name]"), `[["lin","LIN"],["deleted1","Deleted player"]]`)
				storetest.Reads(t, "her later seat", gjson.GetBytes(stored[1], "body.data.seats.1.id"), mark.Player)
			}
			return err
		})
	})
}

func TestAReceiverOfEndsGetsNoOtherEvent(t *testing.T) {
	scene(t, taken, func(n *node) {
		n.receiver.OnlyEnds = true
		n.restart(0)
		n.add("turn")
		testbed.Must(n.t, n.MatchEnded(n.ended("ada")))
		n.want("the tries", len(n.triesAfter(time.Second)), 1)
	})
}
