package embedded

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/rs/zerolog"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func config(log io.Writer) store.Config {
	return store.Config{Log: zerolog.New(zerolog.SyncWriter(log)), OnOutage: func() {}}
}

func open(t *testing.T, files vfs.FS, dir string) *Store {
	t.Helper()
	return openWith(t, files, dir, config(io.Discard))
}

func openWith(t *testing.T, files vfs.FS, dir string, cfg store.Config) *Store {
	t.Helper()
	s, err := openOn(files, time.Now, dir, cfg)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

// writer appends to one room.
type writer struct {
	store.Journal
	seq   atomic.Int64 // the last that was acknowledged
	stale atomic.Bool
}

func (*writer) Appended(uint64, store.Entry) {}
func (*writer) Heard([]byte)                 {}
func (*writer) Recounted(string, int)        {}
func (w *writer) Stale()                     { w.stale.Store(true) }

func newWriter(t *testing.T, s *Store, room string) *writer {
	t.Helper()
	w := &writer{}
	w.Journal = s.Attach(room, w)
	_, err := w.Sync(0, store.Viewers{})
	testbed.Must(t, err)
	return w
}

const life = time.Hour

// change follows the entry with this seq. Every twelfth is a cut.
func change(last int64, data string) store.Change {
	return store.Change{After: uint64(last), Cut: last%12 == 0, Life: life, Entries: []store.Entry{{ID: uint64(last + 1), Seq: last + 1, Data: []byte(data)}}}
}

func put(key, data string) store.Batch {
	return store.Batch{Documents: []store.Document{{Key: key, Data: []byte(data), Overwrite: true}}, Lazy: true}
}

func (w *writer) append() error {
	last := w.seq.Load()
	_, err := w.Append(change(last, `{"op":"move","move":"roll"}`))
	if err == nil {
		w.seq.Add(1)
	}
	return err
}

func TestAPowerCutLosesNothingAcknowledged(t *testing.T) {
	disk := vfs.NewCrashableMem()
	s := open(t, disk, "/home/data")
	var writers []*writer
	var writing errgroup.Group
	for i := range 20 {
		w := newWriter(t, s, fmt.Sprint(i))
		writers = append(writers, w)
		writing.Go(func() (err error) {
			for err == nil && w.seq.Load() < 300 {
				err = w.append()
			}
			return err
		})
	}
	for cut := range 5 {
		testbed.Eventually(t, "more appends", func() bool { return writers[0].seq.Load() > int64(cut*50) })
		match := fmt.Sprint("m", cut)
		testbed.Must(t, s.Write(put(match, "{}")))
		testbed.Must(t, newWriter(t, s, match).append()) // a lazy batch is as safe as whatever follows it
		var acknowledged []int64
		for _, w := range writers {
			acknowledged = append(acknowledged, w.seq.Load())
		}
		after := open(t, disk.CrashClone(vfs.CrashCloneCfg{}), "/home/data")
		for i, want := range acknowledged {
			entries, err := after.entries(fmt.Sprint(i))
			if err != nil || want > 0 && (len(entries) == 0 || entries[len(entries)-1].Seq < want) {
				t.Fatalf("room %d had seq %d acknowledged, and after the cut has %v (%v)", i, want, entries, err)
			}
		}
		if stored, err := after.Get(match); err != nil || len(stored[0]) == 0 {
			t.Fatalf("the batch is lost (%v)", err)
		}
	}
	testbed.Must(t, writing.Wait())
}

type fillableDisk struct {
	vfs.FS
	full atomic.Bool
}

func (d *fillableDisk) GetDiskUsage(string) (vfs.DiskUsage, error) {
	if d.full.Load() {
		return vfs.DiskUsage{TotalBytes: 1 << 40, AvailBytes: reserve - 1}, nil
	}
	return vfs.DiskUsage{TotalBytes: 1 << 40, AvailBytes: 1 << 39}, nil
}

func TestANearlyFullDiskIsAnOutage(t *testing.T) {
	disk := &fillableDisk{FS: vfs.NewMem()}
	s := open(t, disk, "data")
	w := newWriter(t, s, "K7QW2M")
	testbed.Must(t, w.append())
	disk.full.Store(true)
	testbed.Eventually(t, "the store to notice", func() bool { return s.Ready() != nil })
	if err := w.append(); !errors.Is(err, errDiskFull) || !errors.Is(err, store.ErrUnavailable) {
		t.Fatalf("an append gives %v", err)
	}
	during := s.Now()
	disk.full.Store(false)
	testbed.Eventually(t, "the room to be told", func() bool { return w.stale.Load() && s.Ready() == nil })
	if status, err := w.Sync(1, store.Viewers{}); err != nil || !status.Same || status.Gap < during {
		t.Fatalf("after the outage a sync gives %+v (%v)", status, err)
	}
	testbed.Must(t, w.append())
}

func TestANearlyFullDiskCanStillBeBackedUp(t *testing.T) {
	disk := &fillableDisk{FS: vfs.NewMem()}
	s := open(t, disk, "data")
	testbed.Must(t, s.Write(put("note:last", "kept")))
	disk.full.Store(true)
	testbed.Eventually(t, "the store to notice", func() bool { return s.Ready() != nil })
	var keys []string
	testbed.Must(t, s.Snapshot(func(key, _ []byte) error {
		keys = append(keys, string(key))
		return nil
	}))
	if !slices.Contains(keys, "o/note:last") {
		t.Fatalf("the snapshot has the keys %q", keys)
	}
}

func TestCallsDuringAndAfterCloseGetAnError(t *testing.T) {
	s := open(t, vfs.NewMem(), "data")
	w := newWriter(t, s, "K7QW2M")
	calls := map[string]func() error{
		"Append":   w.append,
		"Ready":    s.Ready,
		"Backup":   func() error { <-s.stop; _, err := s.Backup(); return err },
		"Rewrite":  func() error { return s.Rewrite(t.Context()) },
		"Heads":    func() error { return s.Heads("K7QW2M")[0].Err },
		"Lines":    func() error { _, err := s.Lines("x", store.Range{}); return err },
		"Write":    func() error { return s.Write(put("a:", "one")) },
		"Schedule": func() error { return s.Schedule(store.Job{Kind: "k", Key: "a", At: 1}) },
	}
	var calling sync.WaitGroup
	for name, call := range calls {
		calling.Go(func() {
			for call() == nil {
				runtime.Gosched()
			}
			testbed.Must(t, s.Close())
			if err := call(); !errors.Is(err, store.ErrUnavailable) {
				t.Errorf("after Close, %s gives %v", name, err)
			}
		})
	}
	testbed.Eventually(t, "some appends", func() bool { return w.seq.Load() > 20 })
	testbed.Must(t, s.Close())
	calling.Wait()
}

func TestTheClockCatchesUpAfterTheMachineSleeps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ahead atomic.Int64
		wall := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
		s, err := openOn(vfs.NewMem(), wall, "data", config(io.Discard))
		testbed.Must(t, err)
		defer s.Close()
		w := newWriter(t, s, "K7QW2M")
		testbed.Must(t, w.append())
		time.Sleep(firstSweep - time.Second)

		ahead.Store(int64(3 * life))
		woke := wall().UnixMilli()
		time.Sleep(firstSweep)
		testbed.Must(t, w.append()) // it has not been swept
		entries, err := s.entries("K7QW2M")
		testbed.Must(t, err)
		if at := entries[1].At; at != wall().UnixMilli() || s.status().Gap < woke {
			t.Fatalf("woken at %d, an entry has the time %d and the last gap is at %d", woke, at, s.status().Gap)
		}

		ahead.Store(0)
		if s.Now() < entries[1].At {
			t.Fatal("the clock went back with the machine's")
		}
	})
}

func TestANewerFormatIsLeftUntouched(t *testing.T) {
	dir := t.TempDir()
	testbed.Must(t, os.WriteFile(dir+"/"+formatFile, []byte("3\n"), 0o600))
	_, err := Open(dir, store.Config{})
	if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "newer") || len(files) != 1 {
		t.Fatalf("the error is %v, and the directory has %v", err, files)
	}
}

func TestASweepLeavesNothingThatHasExpiredAndEveryJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, vfs.NewMem(), "data")
		write := func(name string) error {
			return s.Write(store.Batch{
				Documents: []store.Document{{Key: name, Data: []byte("1"), Overwrite: true, Life: life}},
				Add:       []store.Line{{Index: "x", Text: name, Life: life}},
			})
		}
		old, recent := newWriter(t, s, "OLD"), newWriter(t, s, "RECENT")
		for range 15 {
			testbed.Must(t, errors.Join(old.append(), recent.append(), write("OLD"), write("RECENT")))
		}
		testbed.Must(t, s.Schedule(store.Job{Kind: "k", Key: "job", At: 1}))
		time.Sleep(life - time.Minute)
		testbed.Must(t, errors.Join(recent.append(), write("RECENT")))
		time.Sleep(2 * sweepEvery)
		for parent, want := range map[string]int{"j": 12, "H": 1, "o": 1, "i": 1, "x": 2, "d": 1} {
			var left []string
			testbed.Must(t, s.scan(key(parent), func(rest, _ string) bool { left = append(left, rest); return true }))
			if len(left) != want || strings.Contains(fmt.Sprint(left), "OLD") {
				t.Errorf("what is left under %s is %q", parent, left)
			}
		}
		if !old.stale.Load() {
			t.Error("the expired room was not told")
		}
	})
}

func TestAJobIsStoredBeforeALaterBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := vfs.NewCrashableMem()
		s := open(t, disk, "data")
		testbed.Must(t, s.Schedule(store.Job{Kind: "k", Key: "job", At: s.Now() + 1}))
		testbed.Must(t, s.Write(store.Batch{Add: []store.Line{{Index: "x", Text: "later"}}, Lazy: true}))
		testbed.Must(t, s.withDB((*pebble.DB).Flush))
		after := open(t, disk.CrashClone(vfs.CrashCloneCfg{}), "data")
		time.Sleep(time.Second)
		if jobs, err := after.Claim(map[string]int{"k": 1}, time.Hour); len(jobs) != 1 {
			t.Errorf("the job is lost (%v)", err)
		}
	})
}
