package store_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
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

func seqs(entries []store.Entry) (list []int64) {
	for _, e := range entries {
		list = append(list, e.Seq)
	}
	return list
}

func TestAJournal(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		j := s.Attach("K7QW2M", deaf{})
		first := got(j.Sync(0, store.Viewers{}))
		same(t, "whether a new journal is as empty as thought", first.Same, true)

		stamp := got(j.Append(0, true, entry(1)))
		same(t, "whether the stamp is the time", stamp >= first.Now && time.Since(time.UnixMilli(stamp)).Abs() < time.Minute, true)
		same(t, "whether there was no service until the store was opened", first.Gap > 0 && first.Gap <= stamp, true)
		want := entry(1)
		want.At = stamp
		same(t, "the journal", got(s.Read("K7QW2M")), []store.Entry{want})
		same(t, "another room's journal", len(got(s.Read("K7QW2N"))), 0)

		got(j.Append(entry(1).ID, false, entry(2)))
		got(j.Append(entry(2).ID, false, entry(3)))
		for _, after := range []uint64{0, entry(2).ID, entry(4).ID} {
			same(t, "an append after any entry but the last", errorOf(j.Append(after, false, entry(4))), store.ErrBehind)
		}
		same(t, "what a sync gives one who is up to date", len(got(j.Sync(entry(3).ID, store.Viewers{})).Entries), 0)
		reads(t, "what a sync gives one who is behind", seqs(got(j.Sync(entry(2).ID, store.Viewers{})).Entries), "[1 2 3]")

		restored := entry(4)
		restored.At = 12345
		got(j.Append(entry(3).ID, true, restored, entry(5)))
		s.Drain()
		got(j.Sync(0, store.Viewers{Online: []string{"p1"}}))
		j.Close()
		s.reopen(0)
		j = s.Attach("K7QW2M", deaf{})
		defer j.Close()
		again := got(j.Sync(0, store.Viewers{}))
		reads(t, "the journal after a cut and a restart", seqs(again.Entries), "[4 5]")
		same(t, "an entry that came with its stamp", again.Entries[0], restored)
		same(t, "whether the restart was a gap", again.Gap >= again.Entries[1].At, true)
		testbed.Eventually(t, "the node to be serving", func() bool { return got(j.Sync(0, store.Viewers{})).Served >= again.Now })
	})
}

func TestSeatNotes(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		testbed.Must(t, errors.Join(
			s.NoteSeat("p1", "AAAAAA"), s.NoteSeat("p1", "CCCCCC"), s.NoteSeat("p1", "CCCCCC"), s.NoteSeat("p1", "DDDDDD"), s.NoteSeat("p11", "EEEEEE"),
			s.ForgetSeat("p1", "AAAAAA", time.Hour), s.ForgetSeat("p1", "DDDDDD", 0), s.ForgetSeat("p1", "FFFFFF", 0),
		))
		s.reopen(0)
		reads(t, "the notes", slices.Sorted(slices.Values(got(s.SeatNotes("p1")))), "[AAAAAA CCCCCC]")
	})
}

func TestFormats(t *testing.T) {
	for stored, readable := range map[string]bool{"1\n": true, "2": false, "0": false, "one": false} {
		same(t, "whether this version reads format "+stored, store.CheckFormat(stored) == nil, readable)
	}
}

func FuzzEntry(f *testing.F) {
	f.Add(string(entry(7).AppendTo(nil)))
	f.Add("0000000000000000 0000000000000 000000000001 {}")
	f.Add("short")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := store.ParseEntry(text)
		if err != nil {
			same(t, "whether the error is damage", errors.Is(err, store.ErrDamaged), true)
			return
		}
		same(t, "the entry, stored and read again", got(store.ParseEntry(string(e.AppendTo(nil)))), e)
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
						got(j.Sync(0, store.Viewers{}))
						for seq := range int64((b.N + i) / rooms) {
							got(j.Append(entry(seq).ID, seq%12 == 0, entry(seq+1)))
						}
					})
				}
				writing.Wait()
			})
		}
	}
}
