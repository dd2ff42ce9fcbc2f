package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

// onDisk gives the bytes of every file of the database, and all keys and values of its tables, which are compressed.
func onDisk(t *testing.T, s *Store) (all []byte) {
	t.Helper()
	names, err := s.fs.List(s.databasePath())
	testbed.Must(t, err)
	for _, name := range names {
		data, _ := s.readFile(s.fs.PathJoin(s.databasePath(), name)) // it may have just been deleted
		all = append(all, data...)
		if !strings.HasSuffix(name, ".sst") {
			continue
		}
		table, err := sstable.NewMemReader(data, sstable.ReaderOptions{})
		if err != nil {
			continue // it is still being written
		}
		it, err := table.NewIter(sstable.NoTransforms, nil, nil, sstable.AssertNoBlobHandles)
		testbed.Must(t, err)
		for kv := it.First(); kv != nil; kv = it.Next() {
			value, _, err := kv.Value(nil)
			testbed.Must(t, err)
			all = slices.Concat(all, kv.K.UserKey, value)
		}
		testbed.Must(t, errors.Join(it.Close(), table.Close()))
	}
	return all
}

func TestARewriteLeavesNoOldValueInAnyFile(t *testing.T) {
	for name, settle := range map[string]func(*pebble.DB) error{
		"in a log":            func(*pebble.DB) error { return nil },
		"in a new table":      (*pebble.DB).Flush,
		"in the lowest table": func(db *pebble.DB) error { return db.Compact(t.Context(), key("A"), key("z"), false) },
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, vfs.Default, t.TempDir())
			secret := func(what string) string { return strings.Repeat("<"+what+">", 20) }
			gone := []string{"overwritten", "deleted", "purged", "head", "cut"}
			purged, cut := newWriter(t, s, "PURGED"), newWriter(t, s, "CUT")
			appends := func(w *writer, c store.Change) {
				_, err := w.Append(c)
				testbed.Must(t, err)
			}
			for _, what := range []string{"overwritten", "deleted", "kept"} {
				testbed.Must(t, s.Write(put(what, secret(what))))
			}
			for last := range int64(12) {
				appends(cut, change(last, secret("cut")))
				appends(purged, change(last, secret("purged")))
			}
			purged.SetHead(12, []byte(secret("head")))
			testbed.Must(t, errors.Join(s.sync(), s.withDB(settle)))
			for _, what := range gone {
				if !bytes.Contains(onDisk(t, s), []byte(secret(what))) {
					t.Fatalf("the test cannot see the %s value", what)
				}
			}

			purge := change(12, "{}")
			purge.Purge, purge.Head = true, []byte("{}")
			appends(purged, purge)
			appends(cut, change(12, secret("entry")))
			testbed.Must(t, errors.Join(s.Write(put("overwritten", "new")), s.Write(put("deleted", "")), s.Rewrite(t.Context())))

			files := onDisk(t, s)
			for _, what := range append(gone, "kept", "entry") {
				if found := bytes.Contains(files, []byte("<"+what+">")); found == slices.Contains(gone, what) {
					t.Errorf("whether the %s value is in a file is %v", what, found)
				}
			}
		})
	}
}

func TestWritesGoOnThroughARewrite(t *testing.T) {
	s := open(t, vfs.NewMem(), "data")
	var writing errgroup.Group
	for room := range 4 {
		w := newWriter(t, s, fmt.Sprint(room))
		writing.Go(func() (err error) {
			for err == nil && w.seq.Load() < 1205 {
				err = w.append()
			}
			return err
		})
	}
	for range 5 {
		testbed.Must(t, s.Rewrite(t.Context()))
	}
	testbed.Must(t, errors.Join(writing.Wait(), s.Rewrite(t.Context())))
	if entries, err := s.entries("0"); len(entries) != 5 || entries[4].Seq != 1205 {
		t.Errorf("the journal is %v (%v)", entries, err)
	}
}
