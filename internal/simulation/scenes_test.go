package simulation

import (
	"flag"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// A scene is a plan that is written by hand, for what must not be left to chance. Each ends with an audit.

var thorough = flag.Bool("thorough", false, "strike every kind of work with every kind of fault")

var stores = map[string]bool{"directory": false, "Redis": true}

func perform(t *testing.T, onRedis bool, scene func(*world)) {
	t.Helper()
	s := setting{dir: t.TempDir(), onRedis: onRedis, nodes: 1}
	if onRedis {
		s.nodes = 2
	}
	bubble := func(inside func()) { synctest.Test(t, func(*testing.T) { inside() }) }
	if f := s.run(bubble, []step{{action: action{name: "a scene", do: scene}}, {action: action{name: "all is checked", do: audit}}}); f != nil {
		t.Fatal(f)
	}
}

// twoOn connects two people to the first node.
func twoOn(w *world) (ada, bo *person) {
	ada, bo = w.people[0], w.people[1]
	need(ada.greet(w.nodes[0]).ok() && bo.greet(w.nodes[0]).ok(), "two people connect")
	return ada, bo
}

func need(done bool, what string) {
	if !done {
		fail("a scene goes as written: %s", what)
	}
}

// startMatch has two people on the first node start a match of dice.
func startMatch(w *world, asked request) (*room, *match) {
	ada, bo := twoOn(w)
	asked.Type, asked.Game = "create", "dice"
	need(ada.ask(asked).ok(), "a room is made")
	r := w.room(ada.sees().Room)
	need(bo.sit(r), "the second player sits down")
	play(w, r, 0)
	need(r.last.Phase == "playing", "the match starts")
	return r, w.match(r.last.Match)
}

// startRatedMatch is one that counts everywhere.
func startRatedMatch(w *world) *room {
	ada, bo := twoOn(w)
	ada.ask(request{Type: "queue", Game: "chess", Bank: 60})
	bo.ask(request{Type: "queue", Game: "chess", Bank: 60})
	w.pass(time.Second)
	need(ada.sees() != nil, "the queue makes a room")
	r := w.room(ada.sees().Room)
	play(w, r, 2)
	need(r.last.Rated && len(w.match(r.last.Match).granted) == 2, "the match is rated")
	return r
}

// openTournament has two entrants on the first node.
func openTournament(w *world, wait int) *tournament {
	return openWith(w, request{Format: "swiss", Wait: wait})
}

func openWith(w *world, form request) *tournament {
	ada, bo := twoOn(w)
	form.Type, form.Name, form.Game, form.Clock = "organize", "Cup", "dice", new(10)
	t := organized(ada, form)
	need(t != nil, "a tournament is made")
	enter(ada, t)
	enter(bo, t)
	need(len(t.entrants) == 2, "two people enter")
	return t
}

// outage keeps the people on the first node from being served, from 3 s before a deadline until after it.
type outage struct {
	name    string
	onRedis bool
	last    func(*world)
}

func strikeAll(strike func(*node), after, length time.Duration) func(*world) {
	return func(w *world) {
		w.pass(after)
		for _, n := range w.running() {
			strike(n)
		}
		w.bury()
		w.pass(length)
		w.mend()
	}
}

var outages = []outage{
	{"the only node dies", false, strikeAll((*node).kill, 0, 30*time.Second)},
	{"every node dies", true, strikeAll((*node).kill, 0, 30*time.Second)},
	{"Redis is down", true, strikeAll(cutOff, 0, 30*time.Second)},
	{"Redis is frozen", true, strikeAll(stall, 0, 30*time.Second)},
	{"Redis stalls too briefly for a call to fail", true, strikeAll(stall, 2300*time.Millisecond, 1800*time.Millisecond)},
	{"the players' node dies", true, func(w *world) {
		w.nodes[0].kill()
		w.bury()
		w.pass(4 * time.Second)
	}},
	{"one player's node dies", true, func(w *world) {
		bo := w.people[1]
		need(bo.greet(w.nodes[1]).ok() && (len(w.rooms) == 0 || bo.sit(w.rooms[0])), "the other player changes nodes")
		w.nodes[0].kill()
		w.bury()
		w.pass(4 * time.Second)
	}},
}

func TestAnOutageCostsNoTimeAndThenTheClockRunsOut(t *testing.T) {
	const clock = 20
	for kind, asked := range map[string]request{"clock": {Clock: new(clock)}, "bank": {Bank: clock}} {
		for _, o := range outages {
			t.Run(kind+"/"+o.name, func(t *testing.T) {
				perform(t, o.onRedis, func(w *world) {
					_, m := startMatch(w, asked)
					w.pass((clock - 3) * time.Second)
					o.last(w)
					w.pass((clock - 3) * time.Second)
					need(!w.readRecord(m), "the player has their time again")
					w.pass(10 * time.Second)
					need(w.readRecord(m) && m.record.Get("reason").Str == "timeout", "the clock runs out, with nobody asking")
				})
			})
		}
	}
}

func TestNobodyIsANoShowBecauseOfAnOutage(t *testing.T) {
	const wait = 10
	for _, o := range outages {
		t.Run(o.name, func(t *testing.T) {
			perform(t, o.onRedis, func(w *world) {
				cup := openTournament(w, wait)
				begin(w, cup)
				w.pass((wait - 3) * time.Second)
				o.last(w)
				w.pass(3 * time.Second)
				playRound(w, cup)
				need(len(w.matches) == 1, "the pairing is played")
			})
		})
	}
}

func TestAMatchOfDaysLastsForWeeks(t *testing.T) {
	for name, onRedis := range stores {
		t.Run(name, func(t *testing.T) {
			perform(t, onRedis, func(w *world) {
				r, m := startMatch(w, request{Days: 14})
				left := func(ms int64) time.Duration { return (time.Duration(ms) * time.Millisecond).Round(10 * time.Minute) }
				for _, p := range w.people[:2] {
					w.goAway(13 * day)
					p.ask(request{Type: "lobby"})
					w.pass(2 * time.Second)
					place := p.tab.places.Get("0")
					need(place.Get("room").Str == r.code && place.Get("your_turn").Bool(), "the lobby has the player's turn")
					need(left(place.Get("clock_ms").Int()) == day, "the deadline stays")
					need(p.sit(r) && p.move(r), "the player moves")
				}
				w.goAway(14*day + 5*time.Hour)
				watcher := w.people[2]
				need(watcher.visit("watch", r).ok() && left(watcher.sees().ClockMS) == time.Hour, "a deadline in an outage is an hour after it")
				runOutDays(w)
				need(m.record.Get("reason").Str == "timeout", "the clock runs out")
			})
		})
	}
}

func TestAnErasureJustBeforeWeeksWithNoNodeReachesAFinishedTournament(t *testing.T) {
	perform(t, true, func(w *world) {
		cup := openTournament(w, 5)
		begin(w, cup)
		w.pass(10 * time.Second)
		need(tournamentsFinish(w) == nil, "the tournament finishes")
		ada := w.people[0]
		need(ada.noteErasure(w.call(http.MethodDelete, "/api/me", ada.token, "")), "the erasure is granted")
		w.goAway(3 * week)
		w.pass(5 * time.Second)
		w.goAway(3 * week)
	})
}

// work sets a stage, and gives what the first node is to be struck in, and what people do afterwards.
type work func(*world) (during, after func())

var works = map[string]work{
	"a move": func(w *world) (during, after func()) {
		r, m := startMatch(w, request{Clock: new(20)})
		return func() { w.people[0].move(r) }, func() {
			// Play goes on elsewhere before a write that was held back arrives. Only a fresh read shows an entry too many.
			if len(w.nodes) == 1 {
				w.mend()
			}
			for _, p := range w.people[:2] {
				p.greet(w.nodes[len(w.nodes)-1])
			}
			play(w, r, 2)
			w.mend()
			w.stopAll()
			w.mend()
			play(w, r, 10)
			need(w.readRecord(m) && m.record.Get("reason").Str == "played", "the match is played to its end")
		}
	},
	"the end of a match": func(w *world) (during, after func()) {
		startRatedMatch(w)
		return func() { w.people[0].send(request{Type: "resign"}) }, func() {}
	},
	"the end of a match before a weekend": func(w *world) (during, after func()) {
		startRatedMatch(w)
		return func() { w.people[0].send(request{Type: "resign"}) }, func() { w.goAway(60 * time.Hour) }
	},
	"the start of a tournament": func(w *world) (during, after func()) {
		cup := openTournament(w, 5)
		return func() { begin(w, cup) }, func() {}
	},
	"a start by the clock": func(w *world) (during, after func()) {
		cup := openWith(w, request{Format: "arena", Minutes: 1, Wait: 5, Public: true, Starts: time.Now().Add(time.Second).UnixMilli()})
		cup.begun = true
		return func() { w.pass(time.Second + 10*time.Millisecond) }, func() {}
	},
	"a deletion": func(w *world) (during, after func()) {
		cup := openWith(w, request{Format: "swiss", Wait: 5, Public: true})
		begin(w, cup)
		w.pass(10 * time.Second)
		need(tournamentsFinish(w) == nil, "the tournament finishes")
		return func() {
			cup.deleted, cup.mayBeDeleted = w.callNode(w.nodes[0], http.MethodDelete, cup.path(), adminToken, "").ok(), true
		}, func() { w.goAway(3 * week) }
	},
	"a turn of days": aTurnOfDays,
	"a challenge":    aChallenge,
	"an erasure": func(w *world) (during, after func()) {
		playOut(w, startRatedMatch(w))
		begin(w, openTournament(w, 5))
		ada := w.people[0]
		asked := func(n *node) bool { return ada.noteErasure(w.callNode(n, http.MethodDelete, "/api/me", ada.token, "")) }
		erased := false
		return func() { erased = asked(w.nodes[0]) }, func() {
			w.mend()
			need(erased || asked(w.someNode()), "the erasure is granted")
		}
	},
}

var strikes = map[string]trap{"dies": death, "is cut off": cutting, "stalls": stalling}

// It tries every moment: before each call to the store, and before each answer.
func TestAFaultAtEachMomentOf(t *testing.T) {
	for name, w := range works {
		for how, strike := range strikes {
			for store, onRedis := range stores {
				usual := name == "a move" || how == "dies" && name != "an erasure"
				if (onRedis || how == "dies") && (usual || *thorough) {
					t.Run(fmt.Sprintf("%s/a node %s/%s", name, how, store), func(t *testing.T) { strikeEachMoment(t, onRedis, w, strike) })
				}
			}
		}
	}
}

func strikeEachMoment(t *testing.T, onRedis bool, stage work, strike trap) {
	moment := 0
	for struck := true; struck; {
		moment++
		perform(t, onRedis, func(w *world) {
			during, after := stage(w)
			n := w.nodes[0]
			n.arm(strike, moment)
			during()
			w.listen()
			struck = n.clearTrap()
			after()
		})
	}
	if moment == 1 {
		t.Error("the work made no call to the store")
	}
}
