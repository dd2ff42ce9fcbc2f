package embedded

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/parlor/parlor/internal/testbed"
)

// inOwnProcess runs a test that leaves halted goroutines behind, and that must not end its process.
func inOwnProcess(t *testing.T, test func()) {
	const child, survived = "TEST_OWN_PROCESS", 42
	if os.Getenv(child) != "" {
		t.Cleanup(func() {
			if !t.Failed() {
				os.Exit(survived)
			}
		})
		test()
		return
	}
	cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$", "-test.timeout", "2m")
	cmd.Env = append(os.Environ(), child+"=1")
	if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != survived {
		t.Fatalf("exit %d, with:\n%s", cmd.ProcessState.ExitCode(), output)
	}
}

// openToFail gives a store with one acknowledged append, and a check that it has failed for a cause.
func openToFail(t *testing.T, files vfs.FS, dir string) (s *Store, w *writer, wantFailed func(cause string)) {
	t.Helper()
	told := make(chan error, 1)
	cfg := config(io.Discard)
	cfg.OnFailure = func(err error) { told <- err }
	s, err := openOn(files, time.Now, dir, cfg)
	testbed.Must(t, err)
	w = newWriter(t, s, "K7QW2M")
	testbed.Must(t, w.append())
	return s, w, func(cause string) {
		t.Helper()
		for _, err := range []error{<-told, s.Ready(), s.Write(put("a:", "one")), s.Close()} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("the error is %v, want %q", err, cause)
			}
		}
	}
}

func TestAFailedWriteFailsTheStoreAndNotTheProcess(t *testing.T) {
	inOwnProcess(t, func() {
		// Each write of an append and a flush fails in its turn: to the log, a new log, a table and the manifest.
		for failing := int64(1); ; failing++ {
			var left atomic.Int64
			disk := vfs.NewMem()
			s, w, wantFailed := openToFail(t, errorfs.Wrap(disk, errorfs.InjectorFunc(func(op errorfs.Op) error {
				if op.Kind.ReadOrWrite() == errorfs.OpIsWrite && op.Kind != errorfs.OpFilePreallocate && op.Kind != errorfs.OpRemove && left.Add(-1) == 0 {
					return errorfs.ErrInjected
				}
				return nil
			})), "data")
			left.Store(failing)
			err := errors.Join(w.append(), s.withDB(func(db *pebble.DB) error { return s.untilFailure(db.Flush) }))
			if err == nil {
				if left.Store(0); failing < 10 {
					t.Errorf("write %d failed unnoticed", failing)
				}
				return
			}
			wantFailed("a write to the data directory failed")
			if entries, err := open(t, disk, "data").entries("K7QW2M"); int64(len(entries)) < w.seq.Load() {
				t.Errorf("after write %d failed, %d of %d entries are left (%v)", failing, len(entries), w.seq.Load(), err)
			}
		}
	})
}

func TestNoWriteIsAcknowledgedOnceTheDirectoryIsGone(t *testing.T) {
	inOwnProcess(t, func() {
		for name, lose := range map[string]func(dir string) error{
			"deleted":          os.RemoveAll,
			"database deleted": func(dir string) error { return os.RemoveAll(filepath.Join(dir, databaseDir)) },
			"replaced by a copy": func(dir string) error {
				return errors.Join(os.Rename(dir, dir+".old"), os.CopyFS(dir, os.DirFS(dir+".old")))
			},
		} {
			dir := filepath.Join(t.TempDir(), "data")
			_, w, wantFailed := openToFail(t, vfs.Default, dir)
			testbed.Must(t, lose(dir))
			if w.append() == nil {
				t.Errorf("%s: an append succeeds", name)
			}
			wantFailed("was deleted, moved or replaced")
		}
	})
}
