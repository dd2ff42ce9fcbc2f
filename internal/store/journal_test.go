package store_test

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

type deaf struct{}

func (deaf) Appended(uint64, store.Entry) {}
func (deaf) Heard([]byte)                 {}
func (deaf) Recounted(string, int)        {}
func (deaf) Stale()                       {}

func entry(seq int64) store.Entry {
	return store.Entry{ID: uint64(seq) << 32, Seq: seq, Data: []byte(`{"a": [], "b": "é \n"}`)}
}

func change(after uint64, entries ...store.Entry) store.Change {
	return store.Change{After: after, Entries: entries, Life: time.Hour}
}

func cut(after uint64, entries ...store.Entry) store.Change {
	return store.Change{After: after, Entries: entries, Cut: true, Life: time.Hour}
}

// attach gives a journal that has been synced.
func (s *subject) attach(name string) store.Journal {
	j := s.Attach(name, deaf{})
	storetest.Got(j.Sync(0, store.Viewers{}))
	return j
}

func seqs(entries []store.Entry) (list []int64) {
	for _, e := range entries {
		list = append(list, e.Seq)
	}
	return list
}

func TestAJournal(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.Attach("K7QW2M", deaf{})
		first := storetest.Got(j.Sync(0, store.Viewers{}))
		storetest.Same(t, "whether a new journal is as empty as thought", first.Same, true)

		stamp := storetest.Got(j.Append(cut(0, entry(1))))
		storetest.Same(t, "whether the stamp is the time", stamp >= first.Now && time.Since(time.UnixMilli(stamp)).Abs() < time.Minute, true)
		storetest.Same(t, "whether there was no service until the store was opened", first.Gap > 0 && first.Gap <= stamp, true)
		want := entry(1)
		want.At = stamp
		storetest.Same(t, "the journal", storetest.Got(j.Sync(0, store.Viewers{})).Entries, []store.Entry{want})
		storetest.Same(t, "another room's journal", len(storetest.Got(s.attach("K7QW2N").Sync(0, store.Viewers{})).Entries), 0)

		storetest.Got(j.Append(change(entry(1).ID, entry(2))))
		storetest.Got(j.Append(change(entry(2).ID, entry(3))))
		for _, after := range []uint64{0, entry(2).ID, entry(4).ID} {
			storetest.Same(t, "an append after any entry but the last", storetest.ErrorOf(j.Append(change(after, entry(4)))), store.ErrBehind)
		}
		storetest.Same(t, "what a sync gives one who is up to date", len(storetest.Got(j.Sync(entry(3).ID, store.Viewers{})).Entries), 0)
		storetest.Reads(t, "what a sync gives one who is behind", seqs(storetest.Got(j.Sync(entry(2).ID, store.Viewers{})).Entries), "[1 2 3]")

		restored := entry(4)
		restored.At = 12345
		storetest.Got(j.Append(cut(entry(3).ID, restored, entry(5))))
		s.Drain()
		storetest.Got(j.Sync(0, store.Viewers{Online: []string{"p1"}}))
		j.Close()
		s.reopen()
		j = s.Attach("K7QW2M", deaf{})
		defer j.Close()
		again := storetest.Got(j.Sync(0, store.Viewers{}))
		storetest.Reads(t, "the journal after a cut and a restart", seqs(again.Entries), "[4 5]")
		storetest.Same(t, "an entry that came with its stamp", again.Entries[0], restored)
		storetest.Same(t, "whether the restart was a gap", again.Gap >= again.Entries[1].At, true)
		testbed.Eventually(t, "the node to be serving", func() bool { return storetest.Got(j.Sync(0, store.Viewers{})).Served >= again.Now })
	})
}

func TestAPurgeCanPutAShorterJournalInPlace(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.attach("K7QW2M")
		storetest.Got(j.Append(change(0, entry(1), entry(2), entry(3))))
		purge := cut(entry(3).ID, store.Entry{ID: 7, Seq: 1, Data: []byte("{}")})
		purge.Purge = true
		storetest.Got(j.Append(purge))
		storetest.Same(t, "an append to the older journal", storetest.ErrorOf(j.Append(change(entry(3).ID, entry(4)))), store.ErrBehind)
		storetest.Got(j.Append(change(7, entry(2))))
		s.reopen()
		storetest.Reads(t, "the journal", seqs(storetest.Got(s.attach("K7QW2M").Sync(0, store.Viewers{})).Entries), "[1 2]")
	})
}

// wantHead waits, since SetHead does not.
func (s *subject) wantHead(data string, current bool, seq int64) {
	s.t.Helper()
	testbed.Eventually(s.t, fmt.Sprint("the head ", data, " ", current, " ", seq), func() bool {
		head := s.Heads("K7QW2N", "K7QW2M")[1]
		return string(head.Data) == data && head.Current == current && head.Seq == seq && head.Err == nil
	})
}

func TestAHeadIsCurrentUntilItsJournalChanges(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.attach("K7QW2M")
		j.SetHead(0, []byte("of no journal"))
		s.wantHead("", false, 0)
		storetest.Got(j.Append(change(0, entry(1))))
		j.SetHead(entry(1).ID, []byte("Zoë B"))
		s.wantHead("Zoë B", true, 1)
		s.reopen()
		s.wantHead("Zoë B", true, 1)

		j = s.attach("K7QW2M")
		storetest.Got(j.Append(change(entry(1).ID, entry(2))))
		j.SetHead(entry(1).ID, []byte("late"))
		storetest.Got(j.Sync(0, store.Viewers{}))
		s.wantHead("Zoë B", false, 2)

		next := cut(entry(2).ID, entry(3))
		next.Head = []byte("with a cut")
		storetest.Got(j.Append(next))
		next.Head = []byte("refused")
		storetest.Same(t, "a late append", storetest.ErrorOf(j.Append(next)), store.ErrBehind)
		s.wantHead("with a cut", false, 3)
		storetest.Same(t, "the heads of no journal", len(s.Heads()), 0)
	})
}

func TestAHeadHasThoseWhoArePresent(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.attach("K7QW2M")
		storetest.Got(j.Append(change(0, entry(1))))
		storetest.Got(j.Sync(0, store.Viewers{Online: []string{"ada"}, Host: "lin", Away: map[string]int64{"kim": 1}}))
		storetest.Reads(t, "those present", s.Heads("K7QW2M")[0].Present, "[ada lin]")
		j.Close()
		storetest.Reads(t, "those present once the node has left", s.Heads("K7QW2M")[0].Present, "[]")
	})
}

func TestFormats(t *testing.T) {
	for stored, readable := range map[string]bool{"1\n": true, "2": true, "3": false, "0": false, "one": false} {
		storetest.Same(t, "whether this version reads format "+stored, store.CheckFormat(stored) == nil, readable)
	}
}

func FuzzEntry(f *testing.F) {
	f.Add(string(entry(7).AppendTo(nil)))
	f.Add("0000000000000000 0000000000000 000000000001 {}")
	f.Add("short")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := store.ParseEntry(text)
		if err != nil {
			storetest.Same(t, "whether the error is damage", errors.Is(err, store.ErrDamaged), true)
			return
		}
		storetest.Same(t, "the entry, stored and read again", storetest.Got(store.ParseEntry(string(e.AppendTo(nil)))), e)
	})
}

// BenchmarkAppend shows what rooms gain by sharing a sync, or a round trip.
func BenchmarkAppend(b *testing.B) {
	for name, start := range kinds {
		for _, rooms := range []int{1, 500} {
			b.Run(fmt.Sprint(name, "/", rooms, " rooms"), func(b *testing.B) {
				s := newSubject(b, start(b))
				var writing sync.WaitGroup
				b.ResetTimer()
				for i := range rooms {
					writing.Go(func() {
						j := s.Attach(fmt.Sprint(i), deaf{})
						defer j.Close()
						storetest.Got(j.Sync(0, store.Viewers{}))
						for seq := range int64((b.N + i) / rooms) {
							next := change(entry(seq).ID, entry(seq+1))
							next.Cut = seq%12 == 0
							storetest.Got(j.Append(next))
						}
					})
				}
				writing.Wait()
			})
		}
	}
}
