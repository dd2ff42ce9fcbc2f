package tournaments

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/rooms"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var errOutage = store.Unavailable(errors.New("an outage made for a test"))

var quietStore = store.Config{Log: zerolog.Nop(), OnOutage: func() {}}

// node has tournaments on a real store. It only notes their rooms, unless it has a house.
type node struct {
	*Tournaments
	t      *testing.T
	store  *faultyStore
	dir    string // of an embedded store
	eraser *erasure.Eraser
	log    lineCounter

	withHouse bool
	house     *rooms.House

	// refusal, if set, is what making a room fails with.
	refusal atomic.Pointer[error]
	tries   atomic.Int32
	rooms   sync.Map
}

type lineCounter struct{ lines atomic.Int32 }

func (c *lineCounter) Write(line []byte) (int, error) {
	c.lines.Add(1)
	return len(line), nil
}

type faultyStore struct {
	store.Store
	down atomic.Bool
	// lossy is true if the store says, as Redis does, that it may lose entries.
	lossy atomic.Bool
	// scheduled is true while each call to Schedule stands for one that was made earlier.
	scheduled atomic.Bool
	// distance is the time that each read of a journal takes.
	distance atomic.Int64
	// written counts the bytes of entries and documents.
	written atomic.Int64
}

func (s *faultyStore) Schedule(job store.Job) error {
	if s.down.Load() {
		return errOutage
	}
	if s.scheduled.Load() {
		return nil
	}
	return s.Store.Schedule(job)
}

func (s *faultyStore) Get(keys ...string) ([][]byte, error) {
	if s.down.Load() {
		return nil, errOutage
	}
	return s.Store.Get(keys...)
}

func (s *faultyStore) Write(batch store.Batch) error {
	for _, d := range batch.Documents {
		s.written.Add(int64(len(d.Data)))
	}
	return s.Store.Write(batch)
}

func (s *faultyStore) Attach(name string, l store.Listener) store.Journal {
	return faultyJournal{s.Store.Attach(name, l), s}
}

type faultyJournal struct {
	store.Journal
	s *faultyStore
}

func (j faultyJournal) Sync(last uint64, viewers store.Viewers) (store.Status, error) {
	time.Sleep(time.Duration(j.s.distance.Load()))
	status, err := j.Journal.Sync(last, viewers)
	status.Durable = status.Durable && !j.s.lossy.Load()
	return status, err
}

func (j faultyJournal) Append(change store.Change) (int64, error) {
	for _, entry := range change.Entries {
		j.s.written.Add(int64(len(entry.Data)))
	}
	return j.Journal.Append(change)
}

// scene runs a test on the embedded store, in a bubble where time passes only when all else waits.
func scene(t *testing.T, play func(t *testing.T, n *node)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s, err := embedded.Open(dir, quietStore)
		testbed.Must(t, err)
		n := newNode(t, s)
		n.dir = dir
		play(t, n)
	})
	// Pebble pools channels, which must not pass from one bubble to the next. Two collections empty a pool.
	runtime.GC()
	runtime.GC()
}

func newNode(t *testing.T, s store.Store) *node {
	n := &node{t: t, store: &faultyStore{Store: s}}
	n.start()
	t.Cleanup(func() {
		n.Close()
		testbed.Must(t, n.store.Close())
	})
	return n
}

func (n *node) start() {
	all := &features.List{}
	cfg := Config{
		Store: documents.Store{Store: n.store}, Marks: erasure.NewMarks(n.store), Jobs: jobs.New(jobs.Config{Store: n.store}),
		Log: zerolog.New(&n.log), MakeRoom: n.noteRoom,
	}
	if n.withHouse {
		matches := archive.New(cfg.Store, cfg.Marks)
		n.house = rooms.NewHouse(rooms.Config{
			Store: n.store, Jobs: cfg.Jobs, Marks: cfg.Marks, Games: []*games.Game{dice.Game}, Features: all, Record: matches.StoredRecord,
			Entrant: func(code, player string) (string, bool, error) { return n.Entrant(code, player) },
		})
		cfg.MakeRoom = n.house.MakePairing
		all.Add(matches)
	}
	n.Tournaments = New(cfg)
	all.Add(n.Tournaments)
	n.eraser = erasure.NewEraser(erasure.Config{
		Store: n.store, Marks: cfg.Marks, Jobs: cfg.Jobs, Leave: func(string) error { return nil }, Erase: all.Erase,
	})
	cfg.Jobs.Start()
}

// Close stops all but the store.
func (n *node) Close() {
	n.cfg.Jobs.Close()
	n.eraser.Close()
	n.Tournaments.Close()
	if n.house != nil {
		n.house.Close()
	}
}

func (n *node) restart() {
	n.Close()
	n.start()
}

// skip lets a long time go by with the store closed, and then enough for it to sweep.
func (n *node) skip(d time.Duration) {
	n.Close()
	testbed.Must(n.t, n.store.Close())
	time.Sleep(d)
	s, err := embedded.Open(n.dir, quietStore)
	testbed.Must(n.t, err)
	n.store.Store = s
	n.start()
	n.pass(120)
}

func (n *node) noteRoom(_ context.Context, a protocol.Arrangement) (*protocol.Outcome, error) {
	n.tries.Add(1)
	if refusal := n.refusal.Load(); refusal != nil {
		return nil, *refusal
	}
	n.rooms.Store(a.Room, a)
	return nil, nil
}

// pass lets seconds go by, and whatever they bring about happen.
func (*node) pass(seconds int) {
	time.Sleep(time.Duration(seconds) * time.Second)
	synctest.Wait()
}

func (n *node) organize(host string) (string, error) {
	terms := protocol.Terms{Game: "dice", Clock: 600}
	return n.Organize(host, &protocol.Organize{Name: "Cup", Format: "swiss"}, terms, func() error { return nil })
}

// enter gives a player their id in capitals as a name.
func (n *node) enter(code, player string) error {
	return n.Enter(code, protocol.Player{ID: player, Name: strings.ToUpper(player)}, func(string) (float64, error) { return 1500, nil })
}

func (n *node) with(players ...string) string {
	code, err := n.organize("host")
	testbed.Must(n.t, err)
	for _, player := range players {
		testbed.Must(n.t, n.enter(code, player))
	}
	return code
}

func (n *node) withTwo() string { return n.with("ada", "lin") }

func crowd(size int) (players []string) {
	for i := range size {
		players = append(players, fmt.Sprintf("player%04d", i))
	}
	return players
}

func (n *node) field(code, path string) string {
	n.t.Helper()
	view, err := n.View(code)
	testbed.Must(n.t, err)
	return gjson.GetBytes(protocol.Encode(view), path).String()
}

// begin starts a tournament of two, and gives its only room.
func (n *node) begin(code string) (room string) {
	testbed.Must(n.t, n.Begin(code, "host"))
	testbed.Eventually(n.t, "the room", func() bool {
		room = n.field(code, "rounds.0.0.room")
		return room != ""
	})
	return room
}

// finish has Lin win the only room.
func (n *node) finish(code, room string) {
	n.Heard(protocol.Outcome{Tournament: code, Room: room, Match: "m", Results: []string{"lost", "won"}})
	testbed.Eventually(n.t, "the document", func() bool { return n.document(code) != "" })
}

func (n *node) document(code string) string {
	stored, err := n.store.Get(documentKey(code))
	if err != nil {
		return ""
	}
	return string(stored[0])
}

func (n *node) entries(code string) []store.Entry {
	var read store.Status
	testbed.Must(n.t, n.use(code, func(d *director) (err error) {
		read, err = d.shell.Stored().Sync(0, store.Viewers{})
		return err
	}))
	return read.Entries
}

// stores reports whether a tournament's journal or document has this text.
func (n *node) stores(code, text string) bool {
	stored := []byte(n.document(code))
	for _, entry := range n.entries(code) {
		stored = append(stored, entry.Data...)
	}
	return strings.Contains(string(stored), text)
}
