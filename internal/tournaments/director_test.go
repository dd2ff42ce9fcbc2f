package tournaments

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

var errOutage = errors.New("an outage made for a test")

// node has tournaments on a real store, in a bubble where time passes only when all else waits. It only notes its rooms.
type node struct {
	*Tournaments
	t     *testing.T
	store *faultyStore
	// refusal, if set, is what making a room fails with.
	refusal atomic.Pointer[error]
	rooms   sync.Map
}

type faultyStore struct {
	store.Store
	down atomic.Bool
	// scheduled is true while each call to Schedule stands for one that was made earlier.
	scheduled atomic.Bool
}

func (s *faultyStore) Schedule(kind, key string, at int64) error {
	if s.down.Load() {
		return errOutage
	}
	if s.scheduled.Load() {
		return nil
	}
	return s.Store.Schedule(kind, key, at)
}

func (s *faultyStore) Get(keys ...string) ([][]byte, error) {
	if s.down.Load() {
		return nil, errOutage
	}
	return s.Store.Get(keys...)
}

func scene(t *testing.T, play func(t *testing.T, n *node)) {
	// Pebble pools channels, which must not pass from one bubble to the next. Two collections empty a pool.
	runtime.GC()
	runtime.GC()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s, err := embedded.Open(dir, store.Config{Log: zerolog.Nop(), OnPairing: func() {}, OnOutage: func() {}})
		testbed.Must(t, err)
		n := &node{t: t, store: &faultyStore{Store: s}}
		n.start()
		defer func() { n.Close(); testbed.Must(t, s.Close()) }()
		play(t, n)
	})
}

func (n *node) start() {
	n.Tournaments = New(documents.Store{Store: n.store})
	n.Start(func(a protocol.Arrangement) error {
		if refusal := n.refusal.Load(); refusal != nil {
			return *refusal
		}
		n.rooms.Store(a.Room, a)
		return nil
	})
}

// pass lets seconds go by, and does what is due in each.
func (n *node) pass(seconds int) {
	for range seconds {
		n.RunWhatIsDue()
		time.Sleep(time.Second)
		synctest.Wait()
	}
}

func (n *node) organize(host string) (string, error) {
	return n.Organize(host, &protocol.Organize{Name: "Cup", Format: "swiss"}, protocol.Terms{Game: "dice"}, func() error { return nil })
}

func (n *node) enter(code, player string) error {
	return n.Enter(code, protocol.Player{ID: player, Name: player}, func(string) (float64, error) { return 1500, nil })
}

func (n *node) withTwo() string {
	code, err := n.organize("host")
	testbed.Must(n.t, errors.Join(err, n.enter(code, "ada"), n.enter(code, "lin")))
	return code
}

func (n *node) field(code, path string) string {
	n.t.Helper()
	view, err := n.View(code)
	testbed.Must(n.t, err)
	return gjson.GetBytes(protocol.Encode(view), path).String()
}

func TestRoomsThatANodeDidNotMakeAreMadeAfterARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.refusal.Store(&errOutage)
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(2)
		same(t, "the room that is shown", n.field(code, "rounds.0.0.room"), "")
		n.Close()
		same(t, "the error of a closed node", n.Begin(code, "host"), errClosing)
		n.refusal.Store(nil)
		n.start()
		n.pass(3)
		_, made := n.rooms.Load(n.field(code, "rounds.0.0.room"))
		same(t, "whether its room was made", made, true)
	})
}

func TestABeginningThatIsStoredAfterItsReminderCameIsTakenUp(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		testbed.Must(t, n.store.Schedule(dueKind, code, n.store.Now()))
		n.pass(1)
		n.store.scheduled.Store(true)
		n.refusal.Store(&errOutage)
		testbed.Must(t, n.Begin(code, "host"))
		n.Close()

		n.refusal.Store(nil)
		n.start()
		n.pass(5)
		_, made := n.rooms.Load(n.field(code, "rounds.0.0.room"))
		same(t, "whether its room was made", made, true)
	})
}

func TestRoomsThatAreDamagedEndInADraw(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.refusal.Store(new(protocol.RoomNotFound.Errorf("damaged")))
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(3)
		same(t, "the end", n.field(code, "[phase,rounds.0.0.results]"), `["finished",["draw","draw"]]`)
	})
}

func TestATournamentOutlastsAnOutageAndThenLeavesMemory(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.store.down.Store(true)
		same(t, "the error of a round that nobody could take over", n.Begin(code, "host"), errOutage)
		n.store.down.Store(false)
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(1)
		n.store.down.Store(true)
		n.Heard(protocol.Outcome{Tournament: code, Room: n.field(code, "rounds.0.0.room"), Match: "m", Results: []string{"lost", "won"}})
		n.pass(5)
		n.store.down.Store(false)
		n.pass(30)
		due, _ := n.store.Claim(dueKind, 1, time.Second)
		same(t, "what is left", len(n.directors)+len(due), 0)
		same(t, "the end", n.field(code, "[phase,players.0.id]"), `["finished","lin"]`)
		same(t, "a late entry", answer(nil, n.enter(code, "sam")), "wrong_phase")
	})
}

func TestFollowersAreToldTwiceASecondAtMostAndAJournalStaysShort(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, told := n.withTwo(), atomic.Int32{}
		_, err := n.Follow(code, "ada", func([]byte) { told.Add(1) })
		testbed.Must(t, err)
		for range maxEntries {
			testbed.Must(t, errors.Join(n.Withdraw(code, "lin", "lin"), n.enter(code, "lin")))
			time.Sleep(2 * time.Second / maxEntries)
		}
		n.pass(1)
		entries, _ := n.store.Read(journalName(code))
		if told.Load() < 4 || told.Load() > 7 || len(entries) > maxEntries {
			t.Errorf("Ada was told %d times, and the journal has %d entries", told.Load(), len(entries))
		}
	})
}

func TestOnlyATournamentThatNeverBeginsExpiresAfterADay(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		waiting, begun, last := n.withTwo(), n.withTwo(), atomic.Value{}
		_, err := n.Follow(waiting, "ada", func(message []byte) { last.Store(string(message)) })
		testbed.Must(t, errors.Join(err, n.Begin(begun, "host")))
		time.Sleep(store.JournalLife + 15*time.Minute)
		synctest.Wait()
		same(t, "what the follower was told", gjson.Get(last.Load().(string), "code").Str, "not_found")
		same(t, "whether it exists", n.Exists(waiting), false)
		own, err := n.Of("ada")
		testbed.Must(t, err)
		same(t, "Ada's tournaments", gjson.GetBytes(protocol.Encode(own), "#.tournament").Raw, `["`+begun+`"]`)
	})
}

func TestAPlayersTournamentsInADayAreLimited(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		for i := range 100 {
			code, err := n.organize([]string{"ada", "lin"}[i%2])
			testbed.Must(t, errors.Join(err, n.enter(code, "ada")))
		}
		_, err := n.organize("ada")
		same(t, "hosting one more", answer(nil, err), "rate_limited")
		code, _ := n.organize("sam")
		same(t, "entering one more", answer(nil, n.enter(code, "ada")), "rate_limited")
	})
}
