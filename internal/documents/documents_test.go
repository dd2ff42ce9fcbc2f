package documents

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestADamagedDocumentIsAnErrorAndIsNotOverwritten(t *testing.T) {
	s := Store{storetest.Open(t, t.TempDir()), KeepFor(time.Hour)}
	const damaged = `{"at": 1, "da`
	testbed.Must(t, s.Write(store.Batch{Documents: []store.Document{{Key: "key", Data: []byte(damaged)}}}))
	_, _, errGet := Get[int](s, "key")
	for _, err := range []error{errGet, storetest.ErrorOf(GetAll[int](s, []string{"key"})), storetest.ErrorOf(Update(s, "key", setTo(7, s.Now())))} {
		storetest.Same(t, "whether it passes for whole", err == nil, false)
	}
	storetest.Same(t, "what the store has", string(storetest.Got(s.Get("key"))[0]), damaged)
}

func setTo(value int, at int64) func(*int) Edit {
	return func(n *int) Edit {
		*n = value
		return Edit{At: at, Lazy: true}
	}
}

func noLines(string, []byte) []store.Line { return nil }

func TestADocumentIsKeptFromItsLastChange(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		s, now := Store{shared, KeepFor(time.Hour)}, shared.Now()
		old := now - 2*s.Keep().Milliseconds()
		storetest.CrashAtEachStep(t, shared, func(step int, doomed store.Store) error {
			idle, active := fmt.Sprint("idle", step), fmt.Sprint("active", step)
			storetest.Got(Update(s, active, setTo(1, old)))
			storetest.Got(Update(s, active, setTo(7, now)))
			node := Store{doomed, s.Keep}
			err := errors.Join(storetest.ErrorOf(Update(node, idle, setTo(1, old))), storetest.ErrorOf(node.Prune(noLines)))
			storetest.Got(s.Prune(noLines))
			storetest.Reads(t, "the documents", storetest.Got(GetAll[int](s, []string{idle, active})), "[0 7]")
			storetest.Same(t, "how many dates there are", len(storetest.Got(s.Lines(dates, store.Range{}))), step+1)
			return err
		})
	})
}

func TestADocumentThatChangesAsItIsPrunedStays(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		s := Store{shared, KeepFor(time.Hour)}
		storetest.Got(Update(s, "key", setTo(1, 1)))
		pruner := Store{storetest.Overtaken{Store: shared, By: func() { storetest.Got(Update(s, "key", setTo(7, s.Now()))) }}, s.Keep}
		storetest.Same(t, "whether the pruner must look again", storetest.Got(pruner.Prune(noLines)), true)
		storetest.Reads(t, "the document", storetest.Got(GetAll[int](s, []string{"key"})), "[7]")
	})
}

func TestNoChangeIsLostToAnotherWriter(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		s, count := Store{Store: shared}, func(n *int) Edit { *n++; return Edit{At: 1} }
		late := Store{Store: storetest.Overtaken{Store: shared, By: sync.OnceFunc(func() { storetest.Got(Update(s, "key", count)) })}}
		storetest.Same(t, "the count", storetest.Got(Update(late, "key", count)), 2)
		storetest.Got(Update(s, "key", setTo(9, 0))) // which stores nothing
		n, at, err := Get[int](s, "key")
		storetest.Reads(t, "the count and its date", []any{n, at, err}, "[2 1 <nil>]")
	})
}

func TestManyLinesAreVisitedAndPrunedInParts(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		batch := store.Batch{Add: Dated(shared.Now(), "x", "a new line")}
		for i := range 2 * batchSize {
			batch.Add = append(batch.Add, Dated(1, "x", fmt.Sprint("line ", i))...)
		}
		testbed.Must(t, shared.Write(batch))
		storetest.Same(t, "whether there is more to prune when all is kept", storetest.Got(Store{Store: shared}.Prune(noLines)), false)
		var visited []string
		testbed.Must(t, Each(shared, "x", func(lines []string) error { visited = append(visited, lines...); return nil }))
		storetest.Same(t, "how many lines are visited", len(visited), 2*batchSize+1)
		for storetest.Got(Store{shared, KeepFor(time.Hour)}.Prune(noLines)) {
		}
		storetest.Reads(t, "what is left", storetest.Got(shared.Lines("x", store.Range{})), "[a new line]")
	})
}

func TestNoReadHidesAFailureOfTheStore(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	testbed.Must(t, s.Close())
	_, _, errGet := Get[int](Store{Store: s}, "key")
	for _, err := range []error{errGet, storetest.ErrorOf(GetAll[int](Store{Store: s}, []string{"key"})), Each(s, "x", nil)} {
		storetest.Same(t, "whether the outage shows", errors.Is(err, store.ErrUnavailable), true)
	}
}
