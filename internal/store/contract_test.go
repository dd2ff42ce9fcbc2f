package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// opener opens the same storage each time that it is called.
type opener func(store.Config) (store.Store, error)

// kinds has every store that must keep the contract. The tag integration adds Redis.
var kinds = map[string]func(testing.TB) opener{
	"embedded": func(t testing.TB) opener {
		dir := t.TempDir()
		return func(cfg store.Config) (store.Store, error) { return embedded.Open(dir, cfg) }
	},
}

// subject is a store under test.
type subject struct {
	store.Store
	t    testing.TB
	open opener
}

func onEachStore(t *testing.T, test func(t *testing.T, s *subject)) {
	t.Parallel()
	for name, start := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newSubject(t, start(t)))
		})
	}
}

func newSubject(t testing.TB, open opener) *subject {
	s := &subject{t: t, open: open}
	s.reopen()
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

func (s *subject) reopen() {
	s.t.Helper()
	if s.Store != nil {
		testbed.Must(s.t, s.Close())
	}
	opened, err := s.open(store.Config{Log: zerolog.Nop(), Games: []string{"dice/0", "dice/1"}, OnOutage: func() {}})
	testbed.Must(s.t, err)
	s.Store = opened
}

// listen gives the messages on a topic, less the word that some were missed.
func listen(s store.Store, topic string) chan string {
	heard := make(chan string, 100)
	s.Subscribe(topic, func(message []byte) {
		if message != nil {
			heard <- string(message)
		}
	})
	return heard
}

// wantOutage checks that each call that needs the storage says that it may be tried again.
func wantOutage(t *testing.T, s store.Store, j store.Journal) {
	t.Helper()
	for call, err := range map[string]error{
		"Append":   storetest.ErrorOf(j.Append(change(0, entry(1)))),
		"Sync":     storetest.ErrorOf(j.Sync(7, store.Viewers{})),
		"Heads":    s.Heads("K7QW2M")[0].Err,
		"Get":      storetest.ErrorOf(s.Get("a:")),
		"Lines":    storetest.ErrorOf(s.Lines("x", store.Range{})),
		"Write":    s.Write(put("a:", "", "one")),
		"deleting": s.Write(store.Batch{Remove: lines("x", "a")}),
		"Schedule": s.Schedule(store.Job{Kind: "k", Key: "a", At: 1}),
		"Claim":    storetest.ErrorOf(s.Claim(map[string]int{"k": 1}, time.Hour)),
		"Ready":    s.Ready(),
	} {
		if !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("%s gives %v", call, err)
		}
	}
}

func TestAClosedStoreIsUnavailable(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		closed, j := s.Store, s.attach("K7QW2M")
		s.reopen()
		wantOutage(t, closed, j)
	})
}

func TestANodeHearsItselfOnceAndIsListed(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		first, second, other := listen(s, "news"), listen(s, "news"), listen(s, "new")
		wait := s.Publish("news", []byte("two words"))
		storetest.Reads(t, "how many messages each has on return", []int{len(first), len(second), len(other)}, "[1 1 0]")
		testbed.Must(t, wait())
		storetest.Same(t, "the message", <-first, "two words")
		nodes := storetest.Got(s.Nodes())
		storetest.Reads(t, "the nodes, their games and further messages", []any{len(nodes), nodes[0].Games, len(first)}, "[1 [dice/0 dice/1] 0]")
	})
}
