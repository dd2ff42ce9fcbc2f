package rooms

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/challenges"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/table"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/toys"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var testGames = []*games.Game{dice.Game, rps.Game, treasure.Game, blackjack.Game, fickleGame, idleGame, toys.Poll, toys.Ante}

var quietStore = store.Config{Log: zerolog.Nop(), OnOutage: func() {}}

// node is a house on a real store, with faults on request.
type node struct {
	*House
	t             *testing.T
	store         *faultyStore
	archive       *archive.Archive
	eraser        *erasure.Eraser
	games         []*games.Game
	maxSpectators int
	stop          func()

	mu      sync.Mutex
	ended   []protocol.Ending
	broken  []protocol.Breakage
	counted map[string]bool // by match

	// announce, if it is set before the node starts, takes the events of its turns.
	announce func(protocol.Event) error
	// notify is the same for its notices.
	notify func(protocol.Notice) error
	banned sync.Map // by player
}

// scene runs a test on the embedded store, in a bubble where time passes only when all else waits.
func scene(t *testing.T, play func(t *testing.T, n *node)) {
	t.Helper()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s, err := embedded.Open(dir, quietStore)
		testbed.Must(t, err)
		play(t, newNode(t, &faultyStore{Store: s, dir: dir}))
	})
	// Pebble pools channels, and a channel cannot pass from one bubble to the next. Two collections empty every pool.
	runtime.GC()
	runtime.GC()
}

func newNode(t *testing.T, s *faultyStore) *node {
	n := &node{t: t, store: s, counted: map[string]bool{}, games: slices.Clip(testGames), maxSpectators: 3}
	n.start()
	n.stop = sync.OnceFunc(func() {
		n.Close()
		testbed.Must(t, s.Close())
	})
	t.Cleanup(n.stop)
	return n
}

func (n *node) start() {
	runner, marks, all := jobs.New(jobs.Config{Store: n.store}), erasure.NewMarks(n.store), &features.List{}
	n.archive = archive.New(documents.Store{Store: n.store}, marks)
	banned := func(player string) bool {
		_, is := n.banned.Load(player)
		return is
	}
	challenging := challenges.New(challenges.Config{
		Store: n.store, Members: must(members.Open(n.store.Store)), Archive: n.archive, Banned: banned,
		Players: players.New(documents.Store{Store: n.store}, n.archive, banned),
	})
	n.House = NewHouse(Config{
		Jobs: runner, Marks: marks, Features: all, Record: n.archive.StoredRecord,
		Store: n.store, Games: n.games, Log: zerolog.Nop(), MaxSpectators: n.maxSpectators, MaxRoomsPerPlayer: 3, OnMove: func(_, _ time.Duration) {},
		OnTurn: n.announce, Notify: n.notify, Challenges: challenging,
		OnEnd: func(e protocol.Ending) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.ended = append(n.ended, e)
		},
		OnBroken: func(b protocol.Breakage) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.broken = append(n.broken, b)
		},
	})
	all.Add(tally{n}, n.archive, n.House, challenging)
	n.eraser = erasure.NewEraser(erasure.Config{Store: n.store, Marks: marks, Jobs: runner, Leave: n.QuitAll, Erase: all.Erase})
	runner.Start()
}

// Close stops all but the store.
func (n *node) Close() {
	n.cfg.Jobs.Close()
	n.eraser.Close()
	n.House.Close()
}

// tally is the first feature to be told of a match. It notes whether the match counts, or fails on request.
type tally struct{ *node }

func (tally) Erase(context.Context, erasure.Mark) error { return nil }

func (tally) Export(context.Context, *features.Export) error { return nil }

func (n tally) MatchEnded(m features.Match) error {
	if n.store.cannotFile.Load() {
		return errOutage
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.counted[m.Match] = m.Counted
	return nil
}

func (n *node) seated(player string) ([]string, error) {
	return n.RoomsOf(n.t.Context(), protocol.Player{ID: player})
}

// withJournal is for a room that is not in memory.
func (n *node) withJournal(code string, use func(store.Journal, []store.Entry)) {
	j := n.store.Store.Attach(code, deaf{})
	defer j.Close()
	use(j, must(j.Sync(0, store.Viewers{})).Entries)
}

// entries reads a room's journal from the store, and leaves the room as it is.
func (n *node) entries(code string) (entries []store.Entry) {
	if r, loaded := n.rooms.Loaded(code); loaded {
		done := make(chan error, 1)
		r.shell.Post(actor.Task{Done: func(err error) { done <- err }, Do: func() error {
			entries = r.stored()
			return nil
		}})
		if <-done == nil {
			return entries
		}
	}
	n.withJournal(code, func(_ store.Journal, all []store.Entry) { entries = all })
	return entries
}

func (r *room) stored() []store.Entry {
	return must(r.shell.Stored().Sync(0, r.viewers.here())).Entries
}

func (n *node) endings() []protocol.Ending {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.ended)
}

// restart loses everything but the directory, for this long.
func (n *node) restart(down time.Duration) {
	n.Close()
	testbed.Must(n.t, n.store.Close())
	pass(down)
	n.store.Store = must(embedded.Open(n.store.dir, quietStore))
	n.start()
}

// pass lets time go by in a scene, and whatever it brings about happen.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// guest is a connection that keeps what it is sent.
type guest struct {
	n       *node
	player  protocol.Player
	visit   *Visit
	answers chan error

	mu       sync.Mutex
	messages []gjson.Result
	closed   int
	delay    time.Duration // for each line of chat
	requeued []store.Ticket
	lag      time.Duration
}

func (n *node) guest(name string) *guest {
	return &guest{n: n, player: protocol.Player{ID: "p" + name, Name: name}, answers: make(chan error, 1)}
}

func (g *guest) Player() protocol.Player  { return g.player }
func (g *guest) Visit() *Visit            { return g.visit }
func (g *guest) SendState(message []byte) { g.Send(message) }
func (g *guest) Answer(err error)         { g.answers <- err }

func (g *guest) Offer(message []byte) {
	var delay time.Duration
	g.locked(func() { delay = g.delay })
	time.Sleep(delay)
	g.Send(message)
}

func (g *guest) Send(message []byte) {
	if !json.Valid(message) {
		g.n.t.Errorf("%s was sent what is not JSON: %s", g.player.Name, message)
	}
	g.locked(func() { g.messages = append(g.messages, gjson.Parse(string(message))) })
}

func (g *guest) Close(code int, _ string) { g.locked(func() { g.closed = code }) }

func (*guest) CountText(int) error { return nil }

func (*guest) CountStart() error { return nil }

func (g *guest) RoundTrip() time.Duration { return g.lag }

func (g *guest) Requeue(_ *Visit, ticket store.Ticket) {
	g.locked(func() { g.requeued = append(g.requeued, ticket) })
}

func (g *guest) locked(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// outcome is how a request ended: "ok" or an error's code.
type outcome struct {
	t    *testing.T
	code string
}

func (o outcome) want(code string) {
	o.t.Helper()
	if o.code != code {
		o.t.Fatalf("the answer is %s, want %s", o.code, code)
	}
}

func (g *guest) outcome(err error) outcome {
	if err != nil {
		return outcome{g.n.t, string(refusals.Of(err).Code)}
	}
	return outcome{g.n.t, "ok"}
}

func (g *guest) entered(visit *Visit, err error) outcome {
	if err == nil {
		g.visit = visit
	}
	return g.outcome(err)
}

// request decodes a message of this type, whose other fields are written out.
func request(kind, fields string) *protocol.Request {
	if fields != "" {
		fields = "," + fields
	}
	return must(protocol.Decode(fmt.Appendf(nil, `{"type":%q%s}`, kind, fields)))
}

func (g *guest) tryCreate(fields string) outcome {
	return g.entered(g.n.Create(request("create", fields).Table, g))
}

func (g *guest) create(fields string) string {
	g.n.t.Helper()
	g.tryCreate(fields).want("ok")
	return g.visit.Room()
}

func (g *guest) join(code string) outcome  { return g.enter("join", code, `"past":false`) }
func (g *guest) watch(code string) outcome { return g.enter("watch", code, `"past":false`) }

// enter is a join or watch with more fields.
func (g *guest) enter(kind, code, fields string) outcome {
	return g.entered(g.n.Enter(code, request(kind, `"room":"`+code+`",`+fields), g))
}

func (g *guest) ask(kind, fields string) outcome {
	g.visit.Ask(request(kind, fields), g)
	return g.outcome(<-g.answers)
}

func (g *guest) move(n int, move any) outcome {
	return g.ask("move", fmt.Sprintf(`"n":%d,"move":%s`, n, protocol.Encode(move)))
}

func (g *guest) received(kind string) (messages []gjson.Result) {
	g.locked(func() { messages = slices.Clone(g.messages) })
	return slices.DeleteFunc(messages, func(m gjson.Result) bool { return m.Get("type").Str != kind })
}

// latest gives a field of the last message of a type.
func (g *guest) latest(kind, path string) gjson.Result {
	if all := g.received(kind); len(all) > 0 {
		return all[len(all)-1].Get(path)
	}
	return gjson.Result{}
}

// gets waits until a field of the last message of a type reads as want. One that is left out reads as "".
func (g *guest) gets(kind, path, want string) {
	g.n.t.Helper()
	testbed.Eventually(g.n.t, fmt.Sprintf("%s to get a %s whose %s is %q", g.player.Name, kind, path, want), func() bool {
		return len(g.received(kind)) > 0 && g.latest(kind, path).String() == want
	})
}

func (g *guest) sees(path, want string) {
	g.n.t.Helper()
	g.gets("state", path, want)
}

// seesNow is for scenes, in which waiting would let the clock run.
func (g *guest) seesNow(path, want string) {
	g.n.t.Helper()
	synctest.Wait()
	if got := g.latest("state", path).String(); got != want {
		g.n.t.Fatalf("%s sees %s = %q, want %q", g.player.Name, path, got, want)
	}
}

// seatTwo puts Ada on one node and Lin on another, or the same, in a new room.
func seatTwo(a, b *node, fields string) (ada, lin *guest, code string) {
	a.t.Helper()
	ada, lin = a.guest("Ada"), b.guest("Lin")
	code = ada.create(fields)
	lin.join(code).want("ok")
	return ada, lin, code
}

func startTwo(a, b *node, fields string) (ada, lin *guest, code string) {
	a.t.Helper()
	ada, lin, code = seatTwo(a, b, fields)
	startMatch(ada, lin)
	return ada, lin, code
}

func startMatch(players ...*guest) {
	players[0].n.t.Helper()
	for _, g := range players {
		g.ask("ready", `"salt":"`+g.player.Name+`"`).want("ok")
	}
	for _, g := range players {
		g.sees("phase", playing)
	}
}

// rollOut plays the rest of the first match of dice in a room, from this round on.
func rollOut(ada, lin *guest, from int) {
	ada.n.t.Helper()
	for n := from; n < 5; n++ {
		ada.move(n, "roll").want("ok")
		lin.move(n, "roll").want("ok")
	}
	ada.sees("phase", finished)
	lin.sees("phase", finished)
}

// verified fetches the record of the match that a guest last saw, and checks that it holds.
func (g *guest) verified() gjson.Result {
	g.n.t.Helper()
	data, err := g.n.archive.Record(g.latest("state", "match").Str)
	testbed.Must(g.n.t, err)
	_, err = record.Verify(data, testGames)
	testbed.Must(g.n.t, err)
	return gjson.ParseBytes(data)
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const waiting, playing, finished = table.Waiting, table.Playing, table.Finished

const diceRoom, rpsRoom = `"game":"dice"`, `"game":"rps"`
