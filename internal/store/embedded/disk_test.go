package embedded

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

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

func (w *writer) append() error {
	last := w.seq.Load()
	_, err := w.Append(uint64(last), last%12 == 0, store.Entry{ID: uint64(last + 1), Seq: last + 1, Data: []byte(`{"op":"move","move":"roll"}`)})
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
		testbed.Must(t, s.File(store.Filing{Match: match, Ended: 1, Record: []byte("{}"), Counted: make([]store.Standing, cut%2)}))
		testbed.Must(t, newWriter(t, s, match).append()) // a record is as safe as whatever follows it
		var acknowledged []int64
		for _, w := range writers {
			acknowledged = append(acknowledged, w.seq.Load())
		}
		after := open(t, disk.CrashClone(vfs.CrashCloneCfg{}), "/home/data")
		for i, want := range acknowledged {
			entries, err := after.Read(fmt.Sprint(i))
			if err != nil || want > 0 && (len(entries) == 0 || entries[len(entries)-1].Seq < want) {
				t.Fatalf("room %d had seq %d acknowledged, and after the cut has %v (%v)", i, want, entries, err)
			}
		}
		_, err := after.Record(match)
		testbed.Must(t, err)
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
	if err := w.append(); !errors.Is(err, errDiskFull) {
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

func TestCallsDuringAndAfterCloseGetAnError(t *testing.T) {
	s := open(t, vfs.NewMem(), "data")
	w := newWriter(t, s, "K7QW2M")
	var filed atomic.Int64
	calls := map[string]func() error{
		"Append":  w.append,
		"Ready":   s.Ready,
		"Prune":   func() error { _, err := s.Prune(); return err },
		"Read":    func() error { _, err := s.Read("K7QW2M"); return err },
		"Backup":  func() error { <-s.stop; _, err := s.Backup(); return err },
		"History": func() error { _, err := s.History("ada", "", 1); return err },
		"seats":   func() error { return errors.Join(s.NoteSeat("ada", "K7QW2M"), s.ForgetSeat("ada", "K7QW2M", 0)) },
		"File": func() error {
			return s.File(store.Filing{Match: fmt.Sprint(filed.Add(1)), Ended: 1, Counted: make([]store.Standing, 1)})
		},
	}
	var calling sync.WaitGroup
	for name, call := range calls {
		calling.Go(func() {
			for call() == nil {
				runtime.Gosched()
			}
			testbed.Must(t, s.Close())
			if err := call(); err == nil {
				t.Errorf("%s succeeds after Close", name)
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

		ahead.Store(int64(3 * store.RoomLife))
		woke := wall().UnixMilli()
		time.Sleep(firstSweep)
		testbed.Must(t, w.append()) // it has not been swept
		entries, err := s.Read("K7QW2M")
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
	testbed.Must(t, os.WriteFile(dir+"/"+formatFile, []byte("2\n"), 0o600))
	_, err := Open(dir, store.Config{})
	if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "newer") || len(files) != 1 {
		t.Fatalf("the error is %v, and the directory has %v", err, files)
	}
}

func TestASweepLeavesNothingOfAnExpiredRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, vfs.NewMem(), "data")
		old, recent := newWriter(t, s, "AAAAAA"), newWriter(t, s, "CCCCCC")
		for range 15 {
			testbed.Must(t, errors.Join(old.append(), recent.append(), s.NoteSeat("ada", "AAAAAA")))
		}
		time.Sleep(store.RoomLife)
		testbed.Must(t, recent.append())
		time.Sleep(2 * time.Hour)
		rooms := map[string]bool{}
		for _, parent := range []string{"j", "s"} {
			testbed.Must(t, s.scan(key(parent), func(rest, _ string) bool { rooms[rest[:6]] = true; return true }))
		}
		if fmt.Sprint(rooms) != "map[CCCCCC:true]" || !old.stale.Load() {
			t.Fatalf("what is left is of %v; the expired room was told: %v", rooms, old.stale.Load())
		}
	})
}
