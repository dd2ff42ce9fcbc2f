package embedded

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/testbed"
)

const manyRooms = 100

func roomData(room int) string {
	return strings.Repeat(fmt.Sprintf("%x", sha256.Sum256([]byte{byte(room)})), 8)
}

// filled gives a running store in which each room has had a write of its own.
func filled(t *testing.T) (*Store, *vfs.MemFS) {
	t.Helper()
	disk := vfs.NewCrashableMem()
	s := open(t, disk, "data")
	for room := range manyRooms {
		_, err := newWriter(t, s, fmt.Sprint(room)).Append(change(0, roomData(room)))
		testbed.Must(t, err)
	}
	return s, disk
}

func lostRooms(t *testing.T, s *Store) (lost int) {
	t.Helper()
	for room := range manyRooms {
		entries, err := s.entries(fmt.Sprint(room))
		testbed.Must(t, err)
		if len(entries) == 0 {
			lost++
		} else if string(entries[0].Data) != roomData(room) {
			t.Fatalf("room %d has changed", room)
		}
	}
	return lost
}

// largest gives the path and content of the database's largest file with this in its name.
func largest(t *testing.T, disk vfs.FS, kind string) (path string, content []byte) {
	t.Helper()
	s := &Store{fs: disk, dir: "data"}
	names, err := disk.List(s.databasePath())
	testbed.Must(t, err)
	for _, name := range names {
		name = disk.PathJoin(s.databasePath(), name)
		if data, _ := s.readFile(name); strings.Contains(name, kind) && len(data) > len(content) {
			path, content = name, data
		}
	}
	return path, content
}

// flipped gives a copy of the disk with one bit changed.
func flipped(t *testing.T, disk *vfs.MemFS, kind string, at int) *vfs.MemFS {
	t.Helper()
	disk = disk.CrashClone(vfs.CrashCloneCfg{})
	path, content := largest(t, disk, kind)
	content[at] ^= 1
	testbed.Must(t, (&Store{fs: disk}).writeFile(path, content))
	return disk
}

func TestDamageInATableCostsOneBlock(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	_, table := largest(t, disk, ".sst")
	for at := 0; at < len(table)*3/4; at += len(table) / 7 {
		var log strings.Builder
		damaged := flipped(t, disk, ".sst", at)
		s := openWith(t, damaged, "data", config(&log))
		lost := lostRooms(t, s)
		testbed.Must(t, s.Close())
		if lost == 0 || lost > 9 || strings.Count(log.String(), `"lost":"1 of`) != 1 {
			t.Errorf("a bit at %d costs %d rooms, and the log has:\n%s", at, lost, &log)
		}
		log.Reset()
		s = openWith(t, damaged, "data", config(&log))
		again := lostRooms(t, s)
		if testbed.Must(t, s.Close()); again != lost || log.Len() > 0 {
			t.Errorf("the next start has lost %d rooms after %d, and logs:\n%s", again, lost, &log)
		}
	}
}

func TestDamageAfterATablesDataCostsNothing(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	_, table := largest(t, disk, ".sst")
	for back := 1; back < 1200; back += 1 + back/64*16 {
		s := open(t, flipped(t, disk, ".sst", len(table)-back), "data")
		lost := lostRooms(t, s)
		testbed.Must(t, newWriter(t, s, "50A").append())
		testbed.Must(t, s.withDB(func(db *pebble.DB) error { return db.Compact(t.Context(), key("a"), key("z"), false) }))
		if testbed.Must(t, s.Close()); lost > 0 {
			t.Errorf("a bit %d bytes from the end costs %d rooms", back, lost)
		}
	}
}

func TestDamageThatOnlyACompactionMeetsIsRepaired(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	s = open(t, flipped(t, disk, ".sst", 3000), "data")
	for range 4 { // tables that overlap the damaged one, which Pebble then compacts
		testbed.Must(t, s.apply(pebble.Sync, func(b *pebble.Batch) { set(b, key("j", "50A"), nil) }))
		testbed.Must(t, s.withDB((*pebble.DB).Flush))
	}
	testbed.Eventually(t, "the repair", func() bool { return s.damage.repairs.Load() > 0 })
	if lost := lostRooms(t, s); lost == 0 || lost > 9 {
		t.Errorf("%d rooms are lost", lost)
	}
}

func TestAScanGoesOnPastDamage(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	s = open(t, flipped(t, disk, ".sst", 3000), "data")
	var keys []string
	testbed.Must(t, s.scan(key("j"), func(rest, _ string) bool { keys = append(keys, rest); return true }))
	if want := manyRooms - lostRooms(t, s); len(keys) != want || len(slices.Compact(keys)) != want {
		t.Errorf("a scan gives %d keys, want each of %d once", len(keys), want)
	}
}

func TestDamageInTheLogAfterACrashCostsOneWrite(t *testing.T) {
	_, disk := filled(t)
	_, content := largest(t, disk, ".log")
	const blockEnd = 32 << 10 // where a record is cut in two
	for _, at := range []int{0, 4, 5, 6, 7, 11, len(content) / 4, blockEnd - 1, blockEnd + 20, len(content) - 1} {
		var log strings.Builder
		s := openWith(t, flipped(t, disk, ".log", at), "data", config(&log))
		lost := lostRooms(t, s)
		if testbed.Must(t, s.Close()); lost != 1 || !strings.Contains(log.String(), "check the disk") {
			t.Errorf("a bit at %d costs %d rooms, and the log has:\n%s", at, lost, &log)
		}
	}
	var log strings.Builder
	s := openWith(t, disk.CrashClone(vfs.CrashCloneCfg{}), "data", config(&log))
	if testbed.Must(t, s.Close()); log.Len() > 0 {
		t.Errorf("with no damage, the log has:\n%s", &log)
	}
}

func TestALostWriteDoesNotPassForAJournalsEnd(t *testing.T) {
	disk := vfs.NewCrashableMem()
	w := newWriter(t, open(t, disk, "data"), "K7QW2M")
	var at int
	for w.seq.Load() < 16 { // the 13th starts a match, and writes over the first
		if w.seq.Load() == 13 {
			_, content := largest(t, disk, ".log")
			at = len(content) + 20
		}
		testbed.Must(t, w.append())
	}
	entries, err := open(t, flipped(t, disk, ".log", at), "data").entries("K7QW2M")
	if err != nil || len(entries) != 3 || entries[1].Seq != 15 {
		t.Errorf("without its 14th entry, the journal is %v (%v)", entries, err)
	}
}

func TestACleanStopLeavesNothingInTheLogAlone(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	for path, _ := largest(t, disk, ".log"); path != ""; path, _ = largest(t, disk, ".log") {
		testbed.Must(t, disk.Remove(path))
	}
	if lost := lostRooms(t, open(t, disk, "data")); lost > 0 {
		t.Errorf("%d rooms are lost", lost)
	}
}

func TestADamagedManifestIsRefused(t *testing.T) {
	s, disk := filled(t)
	testbed.Must(t, s.Close())
	_, err := openOn(flipped(t, disk, "MANIFEST-", 20), time.Now, "data", config(io.Discard))
	if err == nil || !strings.Contains(err.Error(), "is damaged; restore a backup") {
		t.Errorf("the error is %v", err)
	}
}

func TestSalvageKeepsDeletionsAndOverwrites(t *testing.T) {
	disk := vfs.NewCrashableMem()
	s := open(t, disk, "data")
	testbed.Must(t, s.apply(pebble.Sync, func(b *pebble.Batch) {
		for _, name := range []string{"deleted", "kept", "set again"} {
			set(b, key("m", name), []byte("first"))
		}
		remove(b, key("m", "deleted"))
		remove(b, key("m", "set again"))
		set(b, key("m", "set again"), []byte("second"))
	}))
	testbed.Must(t, s.Close())
	for round := range 2 { // a salvaged table has no filter between its data and its index
		_, table := largest(t, disk, ".sst")
		disk = flipped(t, disk, ".sst", len(table)-1)
		s = open(t, disk, "data")
		var found []string
		testbed.Must(t, s.scan(key("m"), func(name, value string) bool { found = append(found, name, value); return true }))
		if testbed.Must(t, s.Close()); !slices.Equal(found, []string{"kept", "first", "set again", "second"}) || s.damage.repairs.Load() != 1 {
			t.Errorf("salvage %d leaves %q, after %d repairs", round, found, s.damage.repairs.Load())
		}
	}
}
