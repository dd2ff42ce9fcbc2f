package backup

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var same = storetest.Same

// scene is a store in a directory, with its backups.
type scene struct {
	*Backups
	t    *testing.T
	data string
	log  *bytes.Buffer
}

func newScene(t *testing.T, backupDir string) scene {
	t.Helper()
	s := scene{t: t, data: t.TempDir(), log: new(bytes.Buffer)}
	s.Backups = New(storetest.Open(t, s.data), backupDir, zerolog.New(zerolog.SyncWriter(s.log)))
	s.put("note:first", "kept")
	return s
}

func (s scene) put(key, data string) {
	s.t.Helper()
	testbed.Must(s.t, s.store.Write(store.Batch{Documents: []store.Document{{Key: key, Data: []byte(data), Overwrite: true}}}))
}

// fill adds more than any buffer of a backup holds.
func (s scene) fill() {
	noise := make([]byte, 64<<10)
	for i := range 40 {
		_, _ = rand.Read(noise)
		s.put(fmt.Sprint("noise:", i), string(noise))
	}
}

func (s scene) file() []byte {
	s.t.Helper()
	var file bytes.Buffer
	testbed.Must(s.t, s.Write(s.t.Context(), &file))
	return file.Bytes()
}

func restored(t *testing.T, file []byte) store.Store {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", "data")
	testbed.Must(t, Restore(t.Context(), testbed.WriteTemp(t, "file", file), dir))
	return storetest.Open(t, dir)
}

func get(s store.Store, key string) string { return string(storetest.Got(s.Get(key))[0]) }

func names(dir string) (all []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Fatalf("the error is %v, want one with %q", err, cause)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestABackupIsOfOneMomentAndHoldsNothingUp(t *testing.T) {
	s := newScene(t, "")
	s.fill()
	s.put("zz:last", "before")
	var file bytes.Buffer
	meanwhile := sync.OnceFunc(func() {
		s.put("zz:last", "after")
		testbed.Must(t, s.store.Rewrite(t.Context())) // which deletes every table, and opens the database again
	})
	testbed.Must(t, s.Write(t.Context(), writerFunc(func(p []byte) (int, error) {
		meanwhile()
		return file.Write(p)
	})))

	copied := restored(t, file.Bytes())
	same(t, "the last document", get(copied, "zz:last"), "before")
	same(t, "a large document", get(copied, "noise:39"), get(s.store, "noise:39"))
	same(t, "what is left", names(filepath.Join(s.data, "parlor-scratch")), []string(nil))
}

func TestAReceiverThatHangsUpLeavesNothingAndIsNoFailure(t *testing.T) {
	s := newScene(t, "")
	s.fill()
	wantError(t, s.Write(t.Context(), writerFunc(func([]byte) (int, error) { return 0, io.ErrClosedPipe })), "closed pipe")
	same(t, "what is left", names(filepath.Join(s.data, "parlor-scratch")), []string(nil))
	same(t, "the status", s.Status(), Status{Downloadable: true})
}

func TestAStartClearsWhatAKilledBackupLeft(t *testing.T) {
	s := newScene(t, "")
	s.fill()
	testbed.Must(t, s.store.Rewrite(t.Context())) // so that no file comes or goes during the copy
	killed := t.TempDir()
	wantError(t, s.Write(t.Context(), writerFunc(func([]byte) (int, error) {
		testbed.Must(t, os.CopyFS(filepath.Join(killed, "parlor-scratch"), os.DirFS(filepath.Join(s.data, "parlor-scratch"))))
		return 0, io.ErrClosedPipe
	})), "closed pipe")
	same(t, "the checkpoints", len(names(filepath.Join(killed, "parlor-scratch"))), 1)
	storetest.Open(t, killed)
	same(t, "the directory", names(killed), []string{"FORMAT", "LOCK", "pebble"})
}

func TestOnlySoManyBackupsRunAtOnceAndCloseEndsThem(t *testing.T) {
	s := newScene(t, "")
	s.fill()
	begun, resume, ended := make(chan bool), make(chan bool), make(chan error)
	for range maxAtOnce {
		stall := sync.OnceFunc(func() {
			begun <- true
			<-resume
		})
		go func() {
			ended <- s.Write(t.Context(), writerFunc(func(p []byte) (int, error) {
				stall()
				if s.open.Err() != nil {
					return 0, os.ErrDeadlineExceeded
				}
				return len(p), nil
			}))
		}()
		<-begun
	}
	wantError(t, s.Write(t.Context(), io.Discard), "still being downloaded")
	s.Close()
	close(resume)
	for range maxAtOnce {
		wantError(t, <-ended, "restarting")
	}
	same(t, "the refusal afterwards", s.Available(), nil)
}

func TestADamagedStoreFailsABackupAndIsRepairedForTheNext(t *testing.T) {
	s := newScene(t, "")
	s.fill()
	testbed.Must(t, s.store.Rewrite(t.Context()))
	var largest []byte
	var path string
	for _, table := range storetest.Got(filepath.Glob(filepath.Join(s.data, "pebble", "*.sst"))) {
		if data := storetest.Got(os.ReadFile(table)); len(data) > len(largest) {
			largest, path = data, table
		}
	}
	largest[len(largest)/2] ^= 1
	testbed.Must(t, os.WriteFile(path, largest, 0o600))

	var part bytes.Buffer
	wantError(t, s.Write(t.Context(), &part), "is damaged")
	wantError(t, errors.New(s.Status().Error), "is damaged")
	wantError(t, errors.New(s.log.String()), `"level":"error"`)
	wantError(t, Restore(t.Context(), testbed.WriteTemp(t, "part", part.Bytes()), t.TempDir()), "cut short")

	same(t, "a document", get(restored(t, s.file()), "note:first"), "kept")
	same(t, "the error afterwards", s.Status().Error, "")
}

// signed gives a file with the right sum, whatever it holds.
func signed(content []byte) []byte {
	sum := sha256.Sum256(content)
	return slices.Concat(content, ending(sum[:]))
}

func TestRestoreRefusesAnyOtherFileAndMakesNothing(t *testing.T) {
	file, parent := newScene(t, "").file(), t.TempDir()
	content, path := file[:len(file)-int(endSize)], filepath.Join(t.TempDir(), "file")
	refused := func(data []byte, cause string) {
		t.Helper()
		testbed.Must(t, os.WriteFile(path, data, 0o600))
		wantError(t, Restore(t.Context(), path, filepath.Join(parent, "new", "data")), cause)
		same(t, "what is left", names(parent), []string(nil))
	}
	for at := range file {
		flipped := slices.Clone(file)
		flipped[at] ^= 0x20
		refused(flipped, "damaged")
		refused(file[:max(1, at)], "cut short")
	}
	refused(nil, "empty")
	refused(append(slices.Clone(file), '\n'), "end is damaged")
	refused(slices.Concat(file, file), "checksum")
	refused([]byte(`{"code":"bad_auth"}`), "not a Parlor backup")
	refused(signed([]byte(opening+"99\n")), "upgrade Parlor")
	refused(signed(content[:len(content)-4]), "cannot be read")
	wantError(t, Restore(t.Context(), parent, filepath.Join(parent, "data")), "is a directory")
}

func TestRestoreTakesOnlyADirectoryThatIsEmpty(t *testing.T) {
	s := newScene(t, "")
	path := testbed.WriteTemp(t, "file", s.file())
	wantError(t, Restore(t.Context(), path, s.data), "not empty")
	wantError(t, Restore(t.Context(), path, filepath.Dir(path)), "not empty")
	same(t, "the other directory", names(filepath.Dir(path)), []string{"file"})

	disk := t.TempDir()
	testbed.Must(t, os.Mkdir(filepath.Join(disk, "lost+found"), 0o700))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	wantError(t, Restore(stopped, path, disk), "canceled")
	same(t, "the disk after a restore that was stopped", names(disk), []string{"lost+found"})
	testbed.Must(t, os.MkdirAll(filepath.Join(disk, "parlor-scratch", "pebble"), 0o700)) // as after one that was killed
	testbed.Must(t, Restore(t.Context(), path, disk))
	same(t, "a document", get(storetest.Open(t, disk), "note:first"), "kept")
}

// age makes the files of a directory older, in their names too.
func age(t *testing.T, dir string, by time.Duration) {
	t.Helper()
	for _, name := range names(dir) {
		path := filepath.Join(dir, name)
		at := storetest.Got(os.Stat(path)).ModTime().Add(-by)
		testbed.Must(t, os.Chtimes(path, at, at))
		testbed.Must(t, os.Rename(path, filepath.Join(dir, "parlor-"+at.UTC().Format(timeInName)+name[len("parlor-"+timeInName):])))
	}
}

func TestABackupIsMadeOnceTheLastIsADayOldAndSevenAreKept(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "backups")
	s := newScene(t, dir)
	testbed.Must(t, s.lookAtDir(t.Context()))
	age(t, dir, 23*time.Hour)
	restarted := New(s.store, dir, zerolog.Nop())
	testbed.Must(t, restarted.lookAtDir(t.Context()))
	same(t, "the files within a day", len(names(dir)), 1)
	same(t, "the hours since the last", int(time.Since(time.UnixMilli(restarted.Status().At)).Hours()), 23)

	for week := range 9 {
		age(t, dir, 7*day)
		s.put("note:week", fmt.Sprint(week))
		testbed.Must(t, s.lookAtDir(t.Context()))
	}
	files := names(dir)
	same(t, "the files", len(files), kept)
	for file, week := range map[string]string{files[0]: "2", files[kept-1]: "8"} {
		same(t, "the week", get(restored(t, storetest.Got(os.ReadFile(filepath.Join(dir, file)))), "note:week"), week)
	}
	if runtime.GOOS != "windows" {
		same(t, "the directory's mode", storetest.Got(os.Stat(dir)).Mode().Perm(), os.FileMode(0o700))
		same(t, "a file's mode", storetest.Got(os.Stat(filepath.Join(dir, files[0]))).Mode().Perm(), os.FileMode(0o600))
	}
}

func TestOnlyAStoresOwnDailyFilesAreDeleted(t *testing.T) {
	dir := t.TempDir()
	s, other := newScene(t, dir), newScene(t, dir)
	testbed.Must(t, other.lookAtDir(t.Context()))
	own := storetest.Got(s.openSeries())
	long := time.Now().Add(-100 * day)
	for _, path := range []string{filepath.Join(dir, Name(long)), own.pathAt(long) + ".mine"} {
		testbed.Must(t, os.WriteFile(path, nil, 0o600))
	}
	foreign := len(names(dir))
	testbed.Must(t, os.WriteFile(own.pathAt(long)+".123"+partialSuffix, nil, 0o600))
	for range kept + 1 {
		age(t, dir, day)
		testbed.Must(t, s.lookAtDir(t.Context()))
	}
	same(t, "the files", len(names(dir)), foreign+kept)
}

func TestAFileFromTheFutureDoesNotPutOffBackups(t *testing.T) {
	dir := t.TempDir()
	s := newScene(t, dir)
	testbed.Must(t, s.lookAtDir(t.Context()))
	age(t, dir, -365*day)
	testbed.Must(t, s.lookAtDir(t.Context()))
	same(t, "the files", len(names(dir)), 2)
}

func TestAFailedDailyBackupIsShownAndTriedAgain(t *testing.T) {
	obstacle := testbed.WriteTemp(t, "stick", nil)
	s := newScene(t, filepath.Join(obstacle, "backups"))
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.KeepDaily(ctx) })
	testbed.Eventually(t, "the failure", func() bool { return strings.Contains(s.Status().Error, obstacle) })
	s.file()
	wantError(t, errors.New(s.Status().Error), "daily")

	testbed.Must(t, os.Remove(obstacle))
	testbed.Eventually(t, "a backup", func() bool { return s.Status().Error == "" && s.Status().At > 0 })
	stop()
	running.Wait()
	wantError(t, errors.New(s.log.String()), `"level":"error"`)
}
