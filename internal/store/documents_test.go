package store_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestADocumentIsPutOnlyIfUnchanged(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		var writers sync.WaitGroup
		var stored atomic.Int32
		for range 10 {
			writers.Go(func() {
				if s.Write(put("a:", "", "one \xff")) == nil {
					stored.Add(1)
				}
			})
		}
		writers.Wait()
		storetest.Same(t, "how many of ten writers were first", stored.Load(), int32(1))
		s.reopen()
		storetest.Same(t, "the documents", fmt.Sprintf("%q", storetest.Got(s.Get("b:", "a:"))), `["" "one \xff"]`)
		storetest.Same(t, "the error for an outdated writer", s.Write(put("a:", "one", "")), store.ErrChanged)
		testbed.Must(t, s.Write(put("a:", "one \xff", "")))
		testbed.Must(t, s.Write(store.Batch{Documents: []store.Document{{Key: "a:", Data: []byte("brief"), Life: 50 * time.Millisecond}}}))
		testbed.Eventually(t, "the document to expire", func() bool { return len(storetest.Got(s.Get("a:"))[0]) == 0 })
		testbed.Must(t, s.Write(put("a:", "", "again")))
	})
}

func put(key, old, data string) store.Batch {
	return store.Batch{Documents: []store.Document{{Key: key, Old: []byte(old), Data: []byte(data)}}}
}

func lines(index string, texts ...string) (lines []store.Line) {
	for _, text := range texts {
		lines = append(lines, store.Line{Index: index, Text: text})
	}
	return lines
}

func TestABatchWhoseDocumentHasChangedLeavesTheLinesAlone(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		batch := put("a:", "", "one")
		batch.Add, batch.Lazy = lines("x", "first"), true
		testbed.Must(t, s.Write(batch))
		batch.Documents[0].Data, batch.Remove, batch.Add = []byte("two"), batch.Add, lines("x", "second")
		storetest.Same(t, "the error", s.Write(batch), store.ErrChanged)
		stored := func() string {
			return fmt.Sprintf("%s %s", storetest.Got(s.Get("a:")), storetest.Got(s.Lines("x", store.Range{})))
		}
		storetest.Same(t, "what is stored", stored(), "[one] [first]")

		batch.Documents[0].Overwrite = true
		testbed.Must(t, errors.Join(s.Write(batch), s.Write(store.Batch{})))
		s.reopen()
		storetest.Same(t, "what an overwrite has stored", stored(), "[two] [second]")
	})
}

func TestAnIndexIsReadInRangesEitherWay(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		testbed.Must(t, s.Write(store.Batch{Add: slices.Concat(lines("x", "d", "b", "a/1", "c", "b", "é"), lines("xy", "e"), lines("x/a", "e"))}))
		testbed.Must(t, s.Write(store.Batch{Remove: lines("x", "c", "d"), Add: lines("x", "d")}))
		for part, want := range map[store.Range]string{
			{}:                                       "[a/1 b d é]",
			{After: "a/1", Limit: 1}:                 "[b]",
			{After: "a", Before: "d"}:                "[a/1 b]",
			{After: "d", Before: "b"}:                "[]",
			{After: "b", Before: "b"}:                "[]",
			{Reverse: true, Limit: 2}:                "[é d]",
			{Reverse: true, Before: "d", Limit: 9}:   "[b a/1]",
			{Reverse: true, After: "b", Before: "é"}: "[d]",
		} {
			storetest.Reads(t, fmt.Sprintf("the range %+v", part), storetest.Got(s.Lines("x", part)), want)
		}
	})
}
