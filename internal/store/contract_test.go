package store_test

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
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
	t         testing.TB
	open      opener
	pairings  atomic.Int32
	summaries sync.Map // those that it has heard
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
	s.reopen(0)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

func (s *subject) reopen(keep time.Duration) {
	s.t.Helper()
	if s.Store != nil {
		testbed.Must(s.t, s.Close())
	}
	opened, err := s.open(store.Config{
		Log: zerolog.Nop(), Keep: keep,
		OnPairing: func() { s.pairings.Add(1) }, OnOutage: func() {},
		OnSummary: func(summary []byte) { s.summaries.Store(string(summary), true) },
	})
	testbed.Must(s.t, err)
	s.Store = opened
}

// got is the value of a call that must succeed.
func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

func reads(t testing.TB, what string, got any, want string) {
	t.Helper()
	same(t, what, fmt.Sprint(got), want)
}
