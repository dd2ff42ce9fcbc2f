// Package storetest is the plumbing for tests of what is built on a store.
package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

// kinds opens an empty store of each kind. The tag integration adds Redis.
var kinds = map[string]func(testing.TB) store.Store{
	"embedded": func(t testing.TB) store.Store { return Open(t, t.TempDir()) },
}

// Open opens an embedded store, which is closed when the test ends, if not before.
func Open(t testing.TB, dir string) store.Store {
	t.Helper()
	s, err := embedded.Open(dir, store.Config{OnOutage: func() {}})
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

// OnEach runs a test on an empty store of each kind.
func OnEach(t *testing.T, test func(*testing.T, store.Store)) {
	t.Parallel()
	for name, open := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// Got is the value of a call that must succeed.
func Got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ErrorOf is the error of a call.
func ErrorOf[T any](_ T, err error) error { return err }

// Same ends the test unless two values are deeply equal.
func Same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

// Reads ends the test unless a value is printed as wanted.
func Reads(t testing.TB, what string, got any, want string) {
	t.Helper()
	Same(t, what, fmt.Sprint(got), want)
}

var errCrash = store.Unavailable(errors.New("the node has crashed"))

// CrashAtEachStep calls try with a store that takes no step, then with a store that takes one, and so on until try
// gets through. A step is a read, a schedule, or one document or line of a batch, which Redis does not store whole.
func CrashAtEachStep(t *testing.T, s store.Store, try func(step int, doomed store.Store) error) {
	t.Helper()
	for step := 0; ; step++ {
		d := &doomed{Store: s}
		d.left.Store(int32(step))
		if err := try(step, d); !errors.Is(err, errCrash) {
			testbed.Must(t, err)
			Same(t, "whether a node that had no store got through", step == 0, false)
			return
		}
	}
}

type doomed struct {
	store.Store
	left atomic.Int32
}

func (d *doomed) crashed() bool { return d.left.Add(-1) < 0 }

func (d *doomed) Get(keys ...string) ([][]byte, error) {
	if d.crashed() {
		return nil, errCrash
	}
	return d.Store.Get(keys...)
}

func (d *doomed) Lines(index string, part store.Range) ([]string, error) {
	if d.crashed() {
		return nil, errCrash
	}
	return d.Store.Lines(index, part)
}

func (d *doomed) Schedule(job store.Job) error {
	if d.crashed() {
		return errCrash
	}
	return d.Store.Schedule(job)
}

func (d *doomed) Write(batch store.Batch) error {
	var steps []store.Batch
	for _, document := range batch.Documents {
		steps = append(steps, store.Batch{Documents: []store.Document{document}})
	}
	for _, line := range batch.Remove {
		steps = append(steps, store.Batch{Remove: []store.Line{line}})
	}
	for _, line := range batch.Add {
		steps = append(steps, store.Batch{Add: []store.Line{line}})
	}
	for _, step := range steps {
		if d.crashed() {
			return errCrash
		}
		step.Lazy = true
		if err := d.Store.Write(step); err != nil {
			return err
		}
	}
	return nil
}

// Overtaken is a store in which something happens just before each write.
type Overtaken struct {
	store.Store
	By func()
}

// Write implements [store.Documents].
func (o Overtaken) Write(batch store.Batch) error {
	o.By()
	return o.Store.Write(batch)
}
