package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"github.com/rs/zerolog"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t *testing.T, files vfs.FS, dir string) *Store {
	t.Helper()
	s, err := openOn(files, dir, store.Config{Log: zerolog.New(os.Stderr).Level(zerolog.FatalLevel), OnOutage: func() {}})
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
func (w *writer) Stale()                     { w.stale.Store(true) }

func newWriter(t *testing.T, s *Store, room string) *writer {
	t.Helper()
	w := &writer{}
	w.Journal = s.Attach(room, w)
	_, err := w.Sync(0, nil)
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
	during := s.now()
	disk.full.Store(false)
	testbed.Eventually(t, "the room to be told", func() bool { return w.stale.Load() && s.Ready() == nil })
	if status, err := w.Sync(1, nil); err != nil || !status.Same || status.Gap < during {
		t.Fatalf("after the outage a sync gives %+v (%v)", status, err)
	}
	testbed.Must(t, w.append())
}

func TestAFailedWriteEndsTheProcessWithOneLine(t *testing.T) {
	const child = "TEST_FAILING_DISK"
	if os.Getenv(child) != "" {
		failing := &errorfs.Toggle{Injector: errorfs.ErrInjected.If(errorfs.Writes)}
		w := newWriter(t, open(t, errorfs.Wrap(vfs.NewMem(), failing), "data"), "K7QW2M")
		failing.On()
		t.Fatalf("the append returned, with %v", w.append())
	}
	cmd := exec.Command(os.Args[0], "-test.run", t.Name())
	cmd.Env = append(os.Environ(), child+"=1")
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || bytes.Count(output, []byte("\n")) != 1 || !bytes.Contains(output, []byte("a write to the data directory failed")) {
		t.Fatalf("exit %d, with:\n%s", cmd.ProcessState.ExitCode(), output)
	}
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
