package tournaments

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestRoomsThatANodeDidNotMakeAreMadeAfterARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.refusal.Store(&errOutage)
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(2)
		same(t, "the room that is shown", n.field(code, "rounds.0.0.room"), "")
		n.Close()
		same(t, "the answer of a closed node", reply(nil, n.Begin(code, "host")), "unavailable")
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
		testbed.Must(t, n.store.Schedule(store.Job{Kind: JobKind, Key: code, At: n.store.Now()}))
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
		n.pass(70)
		n.cfg.Jobs.Close()
		n.pass(70)
		due, _ := n.store.Claim(map[string]int{JobKind: 1}, time.Second)
		same(t, "what is left", n.directors.Len()+len(due), 0)
		same(t, "the end", n.field(code, "[phase,players.0.id]"), `["finished","lin"]`)
		same(t, "a late entry", reply(nil, n.enter(code, "sam")), "wrong_phase")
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
		entries := n.entries(code)
		if told.Load() < 4 || told.Load() > 7 || len(entries) > maxEntries+2 { // one more for each entrant
			t.Errorf("Ada was told %d times, and the journal has %d entries", told.Load(), len(entries))
		}
	})
}

func TestOnlyATournamentThatNeverBeginsExpiresAfterADay(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		waiting, begun, last := n.withTwo(), n.withTwo(), atomic.Value{}
		_, err := n.Follow(waiting, "ada", func(message []byte) { last.Store(string(message)) })
		testbed.Must(t, errors.Join(err, n.Begin(begun, "host")))
		n.cfg.Jobs.Close() // or a day of them would take long
		time.Sleep(journal.Life + 15*time.Minute)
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
		same(t, "hosting one more", reply(nil, err), "rate_limited")
		code, _ := n.organize("sam")
		same(t, "entering one more", reply(nil, n.enter(code, "ada")), "rate_limited")
	})
}

func TestAMissingGameIsLoggedAndTriedEverMoreSeldom(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.refusal.Store(new(protocol.UnknownGame.Errorf("there is no game dice")))
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(600)
		if tries, lines := n.tries.Load(), n.log.lines.Load(); tries > 20 || lines != tries {
			t.Errorf("in ten minutes there were %d tries and %d lines of log", tries, lines)
		}
		n.refusal.Store(nil)
		n.pass(61)
		same(t, "whether there is a room once the game is back", n.field(code, "rounds.0.0.room") != "", true)
	})
}

func TestWhatCannotBeOrganizedOrBegunIsRefused(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		for what, asked := range map[string]protocol.Organize{
			"no name":   {Format: "swiss"},
			"a ladder":  {Name: "Cup", Format: "ladder"},
			"no wait":   {Name: "Cup", Format: "swiss", Wait: new(0)},
			"no rounds": {Name: "Cup", Format: "swiss", Rounds: new(0)},
		} {
			_, err := n.Organize("host", &asked, protocol.Terms{Game: "dice"}, func() error { return nil })
			same(t, "the answer to "+what, reply(nil, err), "bad_options")
		}
		code := n.with("ada")
		same(t, "a player's beginning it", reply(nil, n.Begin(code, "ada")), "forbidden")
		same(t, "beginning with one player", reply(nil, n.Begin(code, "host")), "wrong_phase")
		same(t, "entering no tournament", reply(nil, n.enter("K7QW2M", "ada")), "not_found")
	})
}

func TestAFollowerWhoStopsIsToldNoMoreAndKeepsNothingInMemory(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, told := n.withTwo(), atomic.Int32{}
		follower, err := n.Follow(code, "ada", func([]byte) { told.Add(1) })
		testbed.Must(t, err)
		follower.Stop()
		testbed.Must(t, n.enter(code, "sam"))
		n.pass(61)
		same(t, "the messages", told.Load(), 1)
		same(t, "the tournaments in memory", n.directors.Len(), 0)
	})
}
