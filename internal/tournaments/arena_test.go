package tournaments

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

// fan is a follower, with the last message that they were sent.
type fan struct {
	*Follower
	last atomic.Pointer[[]byte]
}

func (f *fan) sees(path string) string { return gjson.GetBytes(*f.last.Load(), path).String() }

func (n *node) follow(code, player string) *fan {
	f := &fan{}
	var err error
	f.Follower, err = n.Follow(code, player, func(message []byte) { f.last.Store(&message) })
	testbed.Must(n.t, err)
	return f
}

func (n *node) arrive(code string, players ...string) map[string]*fan {
	fans := map[string]*fan{}
	for _, player := range players {
		testbed.Must(n.t, n.enter(code, player))
		fans[player] = n.follow(code, player)
	}
	return fans
}

func (n *node) organizeAs(asked protocol.Organize, seats int) (string, error) {
	asked.Name = "Club night"
	return n.Organize("host", &asked, protocol.Terms{Game: "dice", Clock: 600, Seats: seats}, func() error { return nil })
}

// arena begins one of ten minutes, whose players are all following.
func (n *node) arena(seats int, players ...string) (string, map[string]*fan) {
	code, err := n.organizeAs(protocol.Organize{Format: "arena", Minutes: new(10)}, seats)
	testbed.Must(n.t, err)
	fans := n.arrive(code, players...)
	testbed.Must(n.t, n.Begin(code, "host"))
	n.pass(1)
	return code, fans
}

// ends gives a player this result in their room and all the others that one, after this match or none.
func (n *node) ends(f *fan, match, result, others string) {
	n.t.Helper()
	stored, made := n.rooms.Load(f.sees("room"))
	same(n.t, "whether "+f.player+" has a room", made, true)
	a := stored.(protocol.Arrangement)
	outcome := protocol.Outcome{Tournament: a.Tournament, Room: a.Room, Match: match}
	for _, who := range a.Players {
		outcome.Results = append(outcome.Results, map[bool]string{true: result, false: others}[who.ID == f.player])
	}
	n.Heard(outcome)
}

func (n *node) wins(f *fan) { n.t.Helper(); n.ends(f, "m", "won", "lost") }

func TestAnArenaPairsWhoeverIsFreeUntilItsTimeIsUp(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, fans := n.arena(2, "ada", "lin")
		ada, first := fans["ada"], fans["ada"].sees("room")
		same(t, "what Ada sees", ada.sees("[phase,can_enter,undecided,you.playing,you.opponent.id,you.opponents]"), `["running",true,1,true,"lin"]`)
		sam := n.arrive(code, "sam")["sam"]
		n.wins(ada)
		n.pass(3)
		same(t, "Ada's last pairing", ada.sees("you.[points,last.room,last.result,last.opponent.id]"), `[1,"`+first+`","won","lin"]`)
		same(t, "the latecomer", sam.sees("you.[seed,playing]"), "[3,true]")

		n.pass(600)
		same(t, "the arena after its time", sam.sees("[phase,finishing,can_enter,ends_ms]"), `["running",true,false]`)
		same(t, "an entry after it", reply(nil, n.enter(code, "kim")), "wrong_phase")
		n.ends(sam, "m", "draw", "draw")
		n.pass(3)
		same(t, "the end", n.field(code, `[phase,finishing,ended_early,rounds.#,rounds.0.#.slot,players.#(id=="sam").points]`), `["finished",1,[0,1],0.5]`)
		same(t, "a pause after the end", reply(nil, n.Pause(code, "ada", true)), "wrong_phase")
	})
}

func TestTwoWhoHaveJustMetWaitALittleForOthers(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		_, fans := n.arena(2, "a", "b", "c", "d")
		was := fans["a"].sees("you.opponent.id")
		other := fans[strings.Trim("bcd", was)[:1]]
		n.wins(fans["a"])
		n.pass(1)
		n.wins(other)
		n.pass(1)
		same(t, "whom the winner meets", fans["a"].sees("you.opponent.id"), other.player)

		room := fans["a"].sees("room")
		n.wins(fans["a"])
		n.pass(3)
		same(t, "whether they play again if nobody comes", fans["a"].sees("room") != room && fans["a"].sees("room") != "", true)
	})
}

func TestOnlyThoseWhoFollowAndHaveNotPausedArePaired(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, fans := n.arena(2, "ada", "lin")
		ada := fans["ada"]
		paired := func(when string, want bool) {
			t.Helper()
			n.pass(3)
			same(t, "whether Ada has a room "+when, ada.sees("room") != "", want)
		}
		fans["lin"].Stop()
		n.wins(ada)
		paired("while Lin is away", false)
		lin := n.follow(code, "lin")
		paired("once Lin is back", true)

		testbed.Must(t, n.Pause(code, "lin", true))
		n.wins(ada)
		paired("while Lin pauses", false)
		same(t, "Lin's pause", lin.sees("you.[paused,absent]"), "[true]")
		testbed.Must(t, n.Pause(code, "lin", false))
		paired("after the pause", true)

		n.ends(lin, "", "lost", "won")
		paired("after Lin's no-show", false)
		same(t, "Lin's absence", lin.sees("you.[paused,absent,withdrawn,last.reason]"), `[true,true,"no_show"]`)
		testbed.Must(t, n.enter(code, "lin"))
		paired("once Lin has entered again", true)

		testbed.Must(t, n.Withdraw(code, "lin", "lin"))
		n.wins(ada)
		paired("after Lin's withdrawal", false)
		same(t, "a pause by one who is out", reply(nil, n.Pause(code, "lin", false)), "forbidden")
		testbed.Must(t, n.enter(code, "lin"))
		paired("once Lin has come back", true)
		same(t, "the table", n.field(code, "players.#.[id,points,lost]"), `[["ada",4,0],["lin",0,4]]`)
		same(t, "a pause in a Swiss", reply(nil, n.Pause(n.withTwo(), "ada", true)), "bad_request")
	})
}

func TestAnArenaSeatsFourAndANoShowThereCountsForNobody(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, fans := n.arena(4, "a", "b", "c", "d")
		same(t, "the table of four", fans["a"].sees("[seats,you.opponents.#,live.0.names.#]"), "[4,3,4]")
		n.ends(fans["a"], "m", "lost", "won")
		n.pass(3)
		n.ends(fans["b"], "", "lost", "won")
		n.pass(3)
		same(t, "the arena", n.field(code, "[rounds.0.#.results.#,players.#.[id,points,paused]]"), `[[4],[["b",1,true],["c",1],["d",1],["a",0]]]`)
		_, err := n.organizeAs(protocol.Organize{Format: "swiss"}, 4)
		same(t, "a Swiss of such a game", reply(nil, err), "bad_options")
	})
}

func TestRenameRemovalAndErasureReachAnArena(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, fans := n.arena(2, "ada", "rude")
		told := func() protocol.Arrangement {
			n.pass(1)
			a, _ := n.rooms.Load(fans["ada"].sees("room"))
			return a.(protocol.Arrangement)
		}
		n.wins(fans["rude"])
		n.pass(3)
		testbed.Must(t, n.Rename(code, "host", "rude", "Kim"))
		same(t, "whether the room has the name", strings.Contains(fmt.Sprint(told().Players), "Kim"), true)
		testbed.Must(t, n.Withdraw(code, "host", "rude"))
		same(t, "whether the room knows of the removal", told().Removed[0] || told().Removed[1], true)
		same(t, "coming back", reply(nil, n.enter(code, "rude")), "forbidden")
		n.wins(fans["ada"])
		n.pass(1)
		same(t, "what Ada sees", fans["ada"].sees("[you.last.opponent.name,leaders.#.[name,rank,unplaced]]"), `["",[["ADA",1],["",2,true]]]`)

		n.arrive(code, "late")
		testbed.Must(t, errors.Join(n.eraser.Erase("ada"), n.eraser.Erase("late")))
		n.pass(60)
		same(t, "whether a name is stored", n.stores(code, "ADA") || n.stores(code, "LATE"), false)
		same(t, "the results that stay", n.field(code, "players.0.[id,won,lost]"), `["deleted0",1,1]`)
	})
}

func TestALongArenaCostsNoMoreAtItsEndAndKeepsEveryPairing(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		const players, waves = 128, 12
		code, fans := n.arena(2, crowd(players)...)
		play := func() (written int64) {
			before := n.store.written.Load()
			for range waves {
				for _, f := range fans {
					if f.player < f.sees("you.opponent.id") {
						n.wins(f)
					}
				}
				n.pass(3)
			}
			return n.store.written.Load() - before
		}
		play()
		early, size := play(), len(*fans["player0000"].last.Load())
		play()
		if late, lateSize := play(), len(*fans["player0000"].last.Load()); late > early*11/10 || lateSize > size*11/10 {
			t.Errorf("as many matches took %d bytes early and %d late, and a message went from %d to %d", early, late, size, lateSize)
		}
		n.restart()
		view, err := n.View(code)
		testbed.Must(t, err)
		same(t, "the pairings", len(view.Rounds[0]), (4*waves+1)*players/2)
		wins := map[string]int{}
		for slot, p := range view.Rounds[0] {
			same(t, "the slot", p.Slot, slot)
			for side, result := range p.Results {
				if result == "won" {
					wins[*p.Players[side]]++
				}
			}
		}
		for _, p := range view.Players {
			same(t, "the points of "+p.ID, p.Points, float64(wins[p.ID]))
		}
		for from, want := range map[int]int{0: 32, 120: 8, 500: 0} {
			table, err := n.Table(code, from, 32)
			testbed.Must(t, err)
			same(t, "the lines of a part of the table", [2]int{table.Entered, len(table.Players)}, [2]int{players, want})
		}
	})
}

func TestAnArenaEndsAtItsLimitOfPairings(t *testing.T) {
	s := opened(t, "arena", "abcd")
	s.Minutes, s.Paired = 1, maxPairings-1
	s.store(s.begin("host", 1))
	for range 2 {
		e, _ := s.pairFree(map[string]int64{"a": 1, "b": 1, "c": 1, "d": 1}, time.Second.Milliseconds())
		s.store(e, nil)
	}
	same(t, "the pairings under way", len(s.round()), 1)
	s.plays("a", "won", "lost")
	s.shows("[phase,ended_early]", `["finished","too_many_pairings"]`)
}
