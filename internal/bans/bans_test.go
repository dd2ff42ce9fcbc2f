package bans

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// follow opens a node's list, and counts the times that it reports a change.
func follow(t *testing.T, s store.Store) (*List, *atomic.Int32) {
	list, changes := storetest.Got(Open(s)), &atomic.Int32{}
	var following sync.WaitGroup
	following.Go(func() { list.Follow(t.Context(), func() { changes.Add(1) }) })
	t.Cleanup(following.Wait)
	return list, changes
}

func fill(t *testing.T, s store.Store, bans int) {
	batch := store.Batch{Add: []store.Line{Line("long over", 1, 2)}}
	for i := range bans {
		batch.Add = append(batch.Add, Line(strconv.Itoa(i), 0, 0))
	}
	testbed.Must(t, s.Write(batch))
}

// metered counts the lines that are read or written.
type metered struct {
	store.Store
	lines int
}

func (m *metered) Write(batch store.Batch) error {
	m.lines += len(batch.Add) + len(batch.Remove)
	return m.Store.Write(batch)
}

func (m *metered) Lines(index string, part store.Range) ([]string, error) {
	lines, err := m.Store.Lines(index, part)
	m.lines += len(lines)
	return lines, err
}

func TestTheLastBanCostsOneLineAndOnlyBansThatHoldCountTowardTheLimit(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		fill(t, s, maxBans-1)
		meter := &metered{Store: s}
		list := storetest.Got(Open(meter))
		meter.lines = 0
		testbed.Must(t, list.Add("last", 0))
		storetest.Same(t, "the lines read and written", meter.lines, 1)
		testbed.Must(t, list.Add("last", 0))
		storetest.Same(t, "the error for a ban too many", list.Add("one more", 0), errFull)
		storetest.Same(t, "whether that ban holds", list.Has("one more"), false)
		testbed.Must(t, errors.Join(list.Remove("7"), list.Add("one more", 0)))
		storetest.Same(t, "how many bans hold", len(storetest.Got(list.All())), maxBans)
	})
}

func TestABanEndsAndIsForgottenAfterAMonth(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t, dir)
		list, changes := follow(t, s)
		testbed.Must(t, errors.Join(list.Add("ada lovelace 1", 0), list.Add("lin", 0), list.Add("lin", time.Second), list.Add("kim", 0), list.Remove("kim")))
		synctest.Wait()
		until, banned := list.Until("lin")
		storetest.Reads(t, "a ban's length in seconds, and whether it holds and was reported", []any{(until - s.Now()) / 1000, banned, changes.Load() > 0}, "[1 true true]")
		time.Sleep(2 * time.Second)
		storetest.Reads(t, "the bans", storetest.Got(list.All()), "map[ada lovelace 1:0]")
		storetest.Same(t, "the stored lines", len(storetest.Got(s.Lines(index, store.Range{}))), 3)

		testbed.Must(t, s.Close())
		time.Sleep(time.Minute)
		s = storetest.Open(t, dir)
		list, _ = follow(t, shifted{s, 30 * 24 * time.Hour})
		time.Sleep(time.Hour + time.Second) // until its first merge
		storetest.Reads(t, "the lines a month later, and the bans", []any{len(storetest.Got(s.Lines(index, store.Range{}))), storetest.Got(list.All())}, "[1 map[ada lovelace 1:0]]")
	})
}

// shifted is a store as a node has it whose clock is off.
type shifted struct {
	store.Store
	by time.Duration
}

func (s shifted) Now() int64 { return s.Store.Now() + s.by.Milliseconds() }

func TestAPardonHoldsOnANodeWhoseClockLags(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	list, lagging := storetest.Got(Open(s)), storetest.Got(Open(shifted{s, -time.Minute}))
	testbed.Must(t, list.Remove("ada"))
	storetest.Same(t, "whether she is banned", lagging.Has("ada"), false)
}
