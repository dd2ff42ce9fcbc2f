package rooms

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

var errOutage = store.Unavailable(errors.New("an outage made for a test"))

// faultyStore is a real store that fails in the ways that a network can make it.
type faultyStore struct {
	store.Store
	dir              string
	down, cannotFile atomic.Bool
	syncs, scheduled atomic.Int32
	// deaf makes it miss what other nodes store, in the rooms that it attaches to from then on.
	deaf atomic.Bool
	// distance is the time that each read, sync and append takes.
	distance atomic.Int64
	// wayBack is the time that the reply to a sync or an append takes besides.
	wayBack atomic.Int64
	// Each of these befalls the next append.
	loseReply, repeat, delay atomic.Bool
	// arrive delivers the append that was delayed.
	arrive func() error
}

func (s *faultyStore) Lines(index string, part store.Range) ([]string, error) {
	if s.down.Load() {
		return nil, errOutage
	}
	return s.Store.Lines(index, part)
}

func (s *faultyStore) Schedule(job store.Job) error {
	if s.down.Load() {
		return errOutage
	}
	s.scheduled.Add(1)
	return s.Store.Schedule(job)
}

func (s *faultyStore) Attach(room string, l store.Listener) store.Journal {
	if s.deaf.Load() {
		l = deafListener{l}
	}
	return faultyJournal{s.Store.Attach(room, l), s}
}

func (s *faultyStore) Heads(names ...string) []store.Head {
	time.Sleep(time.Duration(s.distance.Load()))
	return s.Store.Heads(names...)
}

type deafListener struct{ store.Listener }

func (deafListener) Appended(uint64, store.Entry) {}
func (deafListener) Stale()                       {}

type faultyJournal struct {
	store.Journal
	s *faultyStore
}

func (j faultyJournal) Sync(last uint64, viewers store.Viewers) (store.Status, error) {
	j.s.syncs.Add(1)
	defer time.Sleep(time.Duration(j.s.wayBack.Load()))
	time.Sleep(time.Duration(j.s.distance.Load()))
	if j.s.down.Load() {
		return store.Status{}, errOutage
	}
	return j.Journal.Sync(last, viewers)
}

func (j faultyJournal) Append(change store.Change) (int64, error) {
	defer time.Sleep(time.Duration(j.s.wayBack.Load()))
	time.Sleep(time.Duration(j.s.distance.Load()))
	try := func() error { _, err := j.Journal.Append(change); return err }
	switch {
	case j.s.down.Load():
		return 0, errOutage
	case j.s.loseReply.Swap(false):
		return 0, errors.Join(try(), errOutage)
	case j.s.delay.Swap(false):
		j.s.arrive = try
		return 0, errOutage
	case j.s.repeat.Swap(false):
		_ = try()
	}
	return j.Journal.Append(change)
}

func TestAnOutageRefusesRequestsAndPlayResumes(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":5`)
		n.store.down.Store(true)
		ada.move(0, "roll").want("unavailable")
		ada.ask("chat", `"text":"hello?"`).want("unavailable")
		n.guest("Sam").watch(code).want("unavailable")
		n.guest("Sam").join(code).want("unavailable")
		_, err := n.seated("pAda")
		same(t, "the error of a list of rooms", err, errOutage)
		pass(time.Minute)
		n.store.down.Store(false)
		pass(actor.RetryEvery)
		lin.seesNow("phase", playing)
		rollOut(ada, lin, 0)
	})
}

func TestAMoveWhoseReplyWasLostIsShownAndCountsOnce(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		n.store.loseReply.Store(true)
		ada.move(0, "roll").want("unavailable")
		lin.seesNow("turn", "[1]")
		ada.move(0, "roll").want("stale_move")
	})
}

func TestAnAppendRepeatedOnTheWayIsRecognised(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := seatTwo(n, n, diceRoom)
		ada.ask("ready", "").want("ok")
		n.store.repeat.Store(true)
		lin.ask("ready", "").want("ok") // across the cut that starts the match
		n.store.repeat.Store(true)
		ada.move(0, "roll").want("ok")
		lin.seesNow("view.rolls.0.#", "1")
	})
}

func TestAnAppendThatFailedCannotArriveLater(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom)
		n.store.delay.Store(true)
		ada.move(0, "roll").want("unavailable")
		pass(0)
		same(t, "the late append's error", n.store.arrive(), store.ErrBehind)
		ada.move(0, "roll").want("ok")
	})
}

func TestTheEndIsNotShownUntilTheRecordIsFiled(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		n.store.cannotFile.Store(true)
		ada.ask("resign", "").want("ok")
		pass(time.Second)
		lin.seesNow("phase", playing)
		n.store.cannotFile.Store(false)
		lin.sees("phase", finished)
		lin.verified()
	})
}

// fickleGame breaks in the way that its move names.
var fickleGame = games.Define(games.Def[string, any]{
	ID: "fickle", Title: "Fickle",
	New:      func(games.Setup, *games.Rand) games.State[string, any] { return &fickle{} },
	Computer: func(any, int, []string, *games.Rand) string { return "pass" },
})

type fickle struct{ last string }

func (*fickle) Moves(int) []string      { return []string{"panic", "bad view", "no results", "pass"} }
func (*fickle) Results() []games.Result { return nil }

func (f *fickle) Turn() []int {
	return map[string][]int{"": {0}, "bad view": {0}, "pass": {1}}[f.last]
}

func (f *fickle) Apply(_ int, move string, _ *games.Rand) {
	if f.last = move; move == "panic" {
		panic("as asked")
	}
}

func (f *fickle) View(games.Viewer) any {
	if f.last == "bad view" {
		return make(chan int)
	}
	return "fine"
}

func TestABrokenGameEndsOnlyItsRoom(t *testing.T) {
	for _, move := range []string{"panic", "bad view", "no results"} {
		t.Run(move, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				ada, lin, _ := startTwo(n, n, diceRoom)
				sam := n.guest("Sam")
				code := sam.create(`"game":"fickle","bots":1`)
				startMatch(sam)
				sam.move(0, move).want("room_not_found")
				sam.gets("left", "reason", "failed")
				n.mu.Lock()
				same(t, "the moves that led to it", string(n.broken[0].Moves), `[{"seat":0,"move":"`+move+`"}]`)
				n.mu.Unlock()
				seated, _ := n.seated("pSam")
				same(t, "how many rooms Sam has", len(seated), 0)
				sam.join(code).want("room_not_found")
				rollOut(ada, lin, 0)
			})
		})
	}
}

// forge appends an entry to the journal of a room that is not in memory.
func forge(n *node, code, data string) {
	n.withJournal(code, func(j store.Journal, entries []store.Entry) {
		last := entries[len(entries)-1]
		must(j.Append(store.Change{After: last.ID, Entries: []store.Entry{{ID: last.ID + 1, Seq: last.Seq + 1, Data: []byte(data)}}, Life: day}))
	})
}

func TestAnEntryThatIsNotUnderstoodIsNeverGuessedAt(t *testing.T) {
	laterTable := func(from, to string) func(string) string {
		return func(first string) string { return strings.Replace(first, from, to, 1) }
	}
	entry := func(data string) func(string) string { return func(string) string { return data } }
	for name, c := range map[string]struct {
		entry     func(first string) string
		answer    string
		closeCode int
	}{
		"a new event":     {entry(`{"op":"undo"}`), "unavailable", protocol.CloseRestarting},
		"a new version":   {entry(`{"op":"resume","bonus":5,"v":999}`), "unavailable", protocol.CloseRestarting},
		"a stray field":   {entry(`{"op":"resume","bonus":5}`), "room_not_found", 0},
		"a new format":    {laterTable(`"format":1`, `"format":2`), "unavailable", protocol.CloseRestarting},
		"new rules":       {laterTable(`"rules":1`, `"rules":2`), "unknown_game", 0},
		"another game":    {laterTable(`"dice"`, `"chess"`), "unknown_game", 0},
		"not JSON":        {entry(`{"op`), "room_not_found", 0},
		"no such seat":    {entry(`{"op":"move","seat":9}`), "room_not_found", 0},
		"an illegal move": {entry(`{"op":"move","move":"fly"}`), "room_not_found", 0},
		"too few salts":   {laterTable(`"Ada","Lin"]`, `"Ada"]`), "room_not_found", 0},
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				ada, _, code := startTwo(n, n, diceRoom)
				n.Close()
				before := n.entries(code)
				forge(n, code, c.entry(string(before[0].Data)))
				n.start()
				ada.join(code).want(c.answer)
				same(t, "the close code", ada.closed, c.closeCode)
				after := n.entries(code)
				same(t, "the length of the journal, which is left as it is", len(after), len(before)+1)
				notes, _ := notedRooms(n.store, ada.player.ID, noteIn)
				same(t, "whether Ada's note of the room is kept", len(notes) == 1, c.answer != "room_not_found")
			})
		})
	}
}

func TestAClosedHouseLetsNobodyIn(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, _, code := startTwo(n, n, diceRoom)
		n.Close()
		ada.move(0, "roll").want("not_in_room")
		ada.join(code).want("unavailable")
	})
}

type deaf struct{}

func (deaf) Appended(uint64, store.Entry) {}
func (deaf) Heard([]byte)                 {}
func (deaf) Recounted(string, int)        {}
func (deaf) Stale()                       {}

func TestAMatchWhoseEndIsLostIsOverAsRecorded(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"bank":60,"public":true`)
		rollOut(ada, lin, 0)
		const shown = "[phase,results,reason,score,view,you.n,banks_ms]"
		end, filed := lin.latest("state", shown).Raw, lin.verified().Raw
		n.Close()
		n.withJournal(code, func(j store.Journal, entries []store.Entry) {
			must(j.Append(store.Change{After: entries[len(entries)-1].ID, Entries: entries[:len(entries)-2], Cut: true, Purge: true, Life: day}))
		})
		n.restart(time.Second)
		lin.join(code).want("ok")
		lin.seesNow(shown, end)
		lin.ask("resign", "").want("wrong_phase")
		same(t, "the record", lin.verified().Raw, filed)
		same(t, "the matches in Lin's history", len(must(n.archive.History("pLin", "", true)).Matches), 1)
		ada.join(code).want("ok")
		startMatch(ada, lin)
	})
}

func TestQuittingADamagedRoomDropsItsNote(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.guest("Ada").create(diceRoom)
		n.Close()
		forge(n, code, "garbled")
		n.start()
		testbed.Must(t, n.QuitAll("pAda"))
		same(t, "whether Ada is noted", n.MayBeIn(code, "pAda"), false)
	})
}
