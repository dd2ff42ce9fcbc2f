package tournaments

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

func (n *node) in(d time.Duration) *int64 { return new(n.store.Now() + d.Milliseconds()) }

func (n *node) startingIn(d time.Duration, format string, players ...string) string {
	code, err := n.organizeAs(protocol.Organize{Format: format, Minutes: new(1), Starts: n.in(d)}, 2)
	testbed.Must(n.t, err)
	for _, player := range players {
		testbed.Must(n.t, n.enter(code, player))
	}
	return code
}

func (n *node) amend(code, asker, game string, asked protocol.Organize) error {
	asked.Name = "Changed"
	return n.Amend(code, asker, &asked, protocol.Terms{Game: game, Clock: 30}, func(player, _ string) (float64, error) { return float64(player[0]), nil })
}

func TestATournamentBeginsByItselfAfterTwoWeeksWithNobodyThere(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		const twoWeeks = 14 * 24 * time.Hour
		n.startingIn(twoWeeks, "swiss", "ada", "lin")
		n.skip(twoWeeks - 5*time.Minute)
		n.pass(179)
		same(t, "the rooms made before the time", n.tries.Load(), 0)
		n.pass(3)
		same(t, "whether a room is made on time", n.tries.Load() > 0, true)
	})
}

func TestAStartWaitsForASecondPlayerExceptInAnArena(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		swiss, arena := n.startingIn(time.Minute, "swiss", "ada"), n.startingIn(time.Minute, "arena")
		same(t, "the countdown", n.follow(swiss, "ada").sees("starts_ms"), "60000")
		n.pass(90)
		same(t, "the empty arena", n.follow(arena, "ada").sees("[phase,ends_ms]"), `["running",30000]`)
		lin := n.arrive(swiss, "lin")["lin"]
		same(t, "the Swiss with its second player", lin.sees("[phase,starts_ms]"), `["open",60000]`)
		n.pass(61)
		same(t, "the Swiss a minute later", lin.sees("phase"), "running")
		same(t, "the arena's end", n.field(arena, "[phase,rounds]"), `["finished",[[]]]`)
	})
}

func TestEntrantsHaveNoticeOfTheStartEvenAfterAFailure(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		var calls atomic.Int32
		var last atomic.Value
		n.cfg.Notify = func(notice protocol.Notice) error {
			if last.Store(fmt.Sprint(notice.Type, notice.Players)); calls.Add(1) == 1 {
				return errOutage
			}
			return nil
		}
		code := n.startingIn(time.Minute, "swiss", "ada", "lin")
		n.follow(code, "ada")
		n.pass(90)
		same(t, "the notices", fmt.Sprint(calls.Load(), " ", last.Load()), "2 starting[ada lin]")
		for player, want := range map[string]string{"ada": "true true", "lin": "true false", "sam": "false false"} {
			name, awaited, following, err := n.Awaits(code, player)
			same(t, "what is known of "+player, fmt.Sprintf("%s %t %t %v", name, awaited, following, err), "Club night "+want+" <nil>")
		}
		_, awaited, _, err := n.Awaits("K7QW2M", "ada")
		same(t, "whether no tournament awaits anyone", awaited || err != nil, false)
	})
}

func TestTimesOutOfRangeAreRefused(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		for what, asked := range map[string]protocol.Organize{
			"no minutes":      {Format: "arena"},
			"361 minutes":     {Format: "arena", Minutes: new(361)},
			"a past start":    {Format: "swiss", Starts: n.in(-time.Minute)},
			"a distant start": {Format: "swiss", Starts: n.in(14*24*time.Hour + time.Minute)},
		} {
			_, err := n.organizeAs(asked, 2)
			same(t, "the answer to "+what, reply(nil, err), "bad_options")
		}
	})
}

func TestTheHostAmendsTheFormUntilTheStart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.startingIn(time.Hour, "swiss", "ada", "lin", "rude")
		testbed.Must(t, n.Withdraw(code, "host", "rude"))
		form := protocol.Organize{Format: "arena", Minutes: new(5), Starts: n.in(10 * time.Minute), Public: true}
		same(t, "a player's amending it", reply(nil, n.amend(code, "ada", "chess", form)), "forbidden")
		same(t, "a bad form", reply(nil, n.amend(code, "host", "chess", protocol.Organize{Format: "arena"})), "bad_options")
		testbed.Must(t, n.amend(code, "host", "chess", form))
		same(t, "the form, and the seeds at its game", n.field(code, "[name,game,minutes,public,players.#.id]"), `["Changed","chess",5,true,["lin","ada"]]`)
		same(t, "the entry of one who was barred", reply(nil, n.enter(code, "rude")), "forbidden")
		n.restart()
		n.pass(16 * 60)
		same(t, "the phase", n.field(code, "phase"), "finished")
		same(t, "amending it later", reply(nil, n.amend(code, "host", "chess", form)), "wrong_phase")
		same(t, "a format that is too small", reply(nil, n.amend(n.with(crowd(21)...), "host", "dice", protocol.Organize{Format: "round_robin"})), "bad_options")
	})
}

func TestFinishDeletesWhatIsOpenAndLetsAnArenasMatchesEnd(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		waiting := n.withTwo()
		code, fans := n.arena(2, "ada", "lin")
		same(t, "a player's finishing it", reply(nil, n.Finish(code, "ada")), "forbidden")
		testbed.Must(t, errors.Join(n.Finish(waiting, "host"), n.Finish(code, "host"), n.Finish(code, "host")))
		same(t, "whether the open one exists", n.Exists(waiting), false)
		same(t, "the arena", n.field(code, "[phase,finishing]"), `["running",true]`)
		n.wins(fans["lin"])
		n.pass(3)
		same(t, "its end", n.field(code, "[phase,ended_early,rounds.0.#,players.0.id]"), `["finished","host",1,"lin"]`)
	})
}

func TestAfterFinishNoRoundIsPairedAndNoDrawIsPlayedAgain(t *testing.T) {
	s := begun(t, "knockout", "abcd")
	s.store(s.finish("host", 1))
	s.plays("a", "won", "lost")
	s.plays("b", "draw", "draw")
	s.shows("[phase,ended_early,rounds.#,players.#.[id,rank]]", `["finished","host",1,[["a",1],["b",1],["c",3],["d",3]]]`)

	s = begun(t, "swiss", "ab")
	s.store(s.finish("host", 1))
	s.plays("a", "won", "lost")
	s.shows("[phase,ended_early]", `["finished"]`)
}

func TestASwissTakesLatecomersUntilItsLastRoundIsPaired(t *testing.T) {
	s := begun(t, "swiss", "abcd")
	s.Asked = 2
	s.store(s.enter(entrant{ID: "e", Rating: 3000}))
	s.store(s.withdraw("a", "a"))
	s.store(s.enter(entrant{ID: "a"}))
	s.shows(`[can_enter,players.#(id=="e").seed,players.#(id=="a").withdrawn]`, "[true,5]")
	for range 2 {
		s.plays(s.Entrants[s.Rounds[0][s.matches].Players[0]].ID, "won", "lost")
	}
	s.tells("e", "[round,can_enter,you.points,you.result]", "[2,false,0]")
	same(t, "an entry in the last round", reply(s.enter(entrant{ID: "f"})), "wrong_phase")

	s = begun(t, "knockout", "abcd")
	s.store(s.withdraw("a", "a"))
	same(t, "coming back to a knockout", reply(s.enter(entrant{ID: "a"})), "wrong_phase")
}

func TestOneWhoIsAbsentFromASwissCanComeBackOrWithdraw(t *testing.T) {
	s := begun(t, "swiss", "abcdefghi")
	for _, id := range []string{"a", "b"} {
		who := &s.Entrants[s.find(id)]
		who.NoShows, who.Withdrawn = maxNoShows, true
		s.tells(id, "you.absent", "true")
	}
	s.store(s.enter(entrant{ID: "a"}))
	s.tells("a", "you.[absent,withdrawn]", "[]")
	s.store(s.withdraw("b", "b"))
	s.tells("b", "you.{absent,withdrawn}", `{"withdrawn":true}`)
}
