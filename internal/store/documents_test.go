package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestADocumentIsPutOnlyIfUnchanged(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		var writers sync.WaitGroup
		var stored atomic.Int32
		for range 10 {
			writers.Go(func() {
				if s.Put("a", nil, []byte("one \xff"), 0) == nil {
					stored.Add(1)
				}
			})
		}
		writers.Wait()
		same(t, "how many of ten writers were first", stored.Load(), int32(1))
		s.reopen(0)
		same(t, "the documents", fmt.Sprintf("%q", got(s.Get("b", "a"))), `["" "one \xff"]`)
		same(t, "the error for an outdated writer", s.Put("a", []byte("one"), nil, 0), store.ErrChanged)
		testbed.Must(t, s.Put("a", []byte("one \xff"), nil, 0))
		testbed.Must(t, s.Put("a", nil, []byte("brief"), 50*time.Millisecond))
		testbed.Eventually(t, "the document to expire", func() bool { return len(got(s.Get("a"))[0]) == 0 })
		testbed.Must(t, s.Put("a", nil, []byte("again"), time.Hour))
	})
}

func TestAnIndexIsReadEitherWay(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		lines := func(index string, texts ...string) (lines []store.Line) {
			for _, text := range texts {
				lines = append(lines, store.Line{Index: index, Text: text})
			}
			return lines
		}
		testbed.Must(t, s.Index(nil, append(lines("x", "d", "b", "a/1", "c", "b"), lines("xy", "e")...)))
		testbed.Must(t, s.Index(lines("x", "c", "d"), lines("x", "d")))
		reads(t, "all lines", got(s.Lines("x", "", 9)), "[a/1 b d]")
		reads(t, "the line after the first", got(s.Lines("x", "a/1", 1)), "[b]")
		reads(t, "the last lines", got(s.LinesBefore("x", "", 2)), "[d b]")
		reads(t, "the lines before the last", got(s.LinesBefore("x", "d", 9)), "[b a/1]")
	})
}
