package simulation

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/alicebob/miniredis/v2"
	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
)

// stored is a key of either store, with all of its value as text.
type stored struct{ kind, key, value string }

// firstWord finds the kind in the name of a document or an index.
var firstWord = regexp.MustCompile(`^[a-zA-Z]*`)

// disk is a file system in memory, which knows what has been synced.
type disk struct {
	mu    sync.Mutex
	files *vfs.MemFS
	rng   *rand.Rand
}

func newDisk() *disk { return &disk{files: vfs.NewCrashableMem(), rng: rand.New(rand.NewPCG(1, 1))} }

// watched gives the files, and calls touch before each write or sync.
func (d *disk) watched(touch func()) vfs.FS {
	d.mu.Lock()
	defer d.mu.Unlock()
	return errorfs.Wrap(d.files, errorfs.InjectorFunc(func(op errorfs.Op) error {
		if op.Kind == errorfs.OpFileWrite || op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData {
			touch()
		}
		return nil
	}))
}

// cutPower keeps what was synced, and none or all of the rest. Whoever has the files open goes on writing to a disk that nobody reads.
func (d *disk) cutPower() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files = d.files.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 100 * d.rng.IntN(2), RNG: d.rng})
}

type quiet struct{ pebble.Logger }

func (quiet) Infof(string, ...any) {}

// contents reads a copy of the database.
func (d *disk) contents(dir string) (all []stored) {
	d.mu.Lock()
	files := d.files.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 100, RNG: d.rng})
	d.mu.Unlock()
	db, err := pebble.Open(filepath.Join(dir, "pebble"), &pebble.Options{FS: files, ReadOnly: true, Logger: quiet{pebble.DefaultLogger}})
	must(err)
	defer db.Close()
	keys, err := db.NewIter(nil)
	must(err)
	defer keys.Close()
	for keys.First(); keys.Valid(); keys.Next() {
		key := string(keys.Key())
		kind, name, _ := strings.Cut(key, "/")
		if word, named := map[string]string{"o": "document", "i": "index"}[kind]; named {
			kind = word + " " + firstWord.FindString(name)
		}
		all = append(all, stored{kind, key, string(keys.Value())})
	}
	return all
}

// redisServer is a Redis in this process, whose keys expire by the bubble's clock.
type redisServer struct{ *miniredis.Miniredis }

// backupDB is the database that has the backup. Nodes use database 0.
const backupDB = 1

func newRedis() *redisServer {
	r := &redisServer{miniredis.NewMiniRedis()}
	r.ClockTTL(true)
	conn, err := r.Dial() // which starts it, with no port
	must(err)
	must(conn.Close())
	return r
}

func (r *redisServer) backUp() {
	for _, key := range r.Keys() {
		must(r.Copy(0, key, backupDB, key))
	}
}

func (r *redisServer) restore() {
	r.SwapDB(0, backupDB)
	r.DB(backupDB).FlushDB()
}

// loseLastEntry reports whether a room's journal had an entry to lose, other than its first.
func (r *redisServer) loseLastEntry(room string) bool {
	key := "parlor:{room:" + room + "}:journal"
	entries, _ := r.List(key) // a room that has expired has none
	if len(entries) < 2 {
		return false
	}
	_, err := r.Pop(key)
	must(err)
	return true
}

var redisKey = regexp.MustCompile(`^parlor:\{(\w+):?(.*)\}:(.*)$`)

func (r *redisServer) contents() (all []stored) {
	for _, key := range r.Keys() {
		parts := redisKey.FindStringSubmatch(key)
		if parts == nil {
			fail("every key has the prefix and a slot: %q", key)
		}
		kind := parts[1] + " " + parts[3]
		if parts[3] == "data" || parts[3] == "lines" {
			kind = parts[1] + " " + firstWord.FindString(parts[2])
		}
		all = append(all, stored{kind, key, r.text(key)})
	}
	return all
}

func (r *redisServer) text(key string) string {
	var value any
	var err error
	switch kind := r.Type(key); kind {
	case "string":
		value, err = r.Get(key)
	case "list":
		value, err = r.List(key)
	case "set":
		value, err = r.Members(key)
	case "zset":
		value, err = r.ZMembers(key)
	case "hash":
		var fields []string
		fields, err = r.HKeys(key)
		for _, field := range slices.Clone(fields) {
			fields = append(fields, r.HGet(key, field))
		}
		value = fields
	default:
		err = fmt.Errorf("%s is a %s, which it cannot read", key, kind)
	}
	must(err)
	return fmt.Sprint(value)
}
