package rooms

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// reasonOnRecord gives how a match ended, or nothing if it has no record.
func (n *node) reasonOnRecord(match string) string {
	record, _ := n.archive.Record(match)
	return gjson.GetBytes(record, "reason").Str
}

// stillDue takes all that the index of things due holds for the next two hours.
func (n *node) stillDue() int {
	n.t.Helper()
	n.Close()
	pass(2 * time.Hour)
	keys, err := n.store.Claim(map[string]int{JobKind: 100}, time.Second)
	testbed.Must(n.t, err)
	return len(keys)
}

func TestAClockRunsOutAfterARestartWithNobodyConnected(t *testing.T) {
	for clock, span := range map[string]time.Duration{"4": 4 * time.Second, "86400": 24 * time.Hour} {
		t.Run(clock, func(t *testing.T) {
			t.Parallel()
			scene(t, func(t *testing.T, n *node) {
				ada, _, _ := startTwo(n, n, diceRoom+`,"clock":`+clock)
				match := ada.latest("state", "match").Str
				n.restart(10 * time.Minute)
				pass(span - time.Second)
				same(t, "the reason before the clock, started afresh, has run", n.reasonOnRecord(match), "")
				same(t, "the rooms in memory meanwhile", n.Len(), 0)
				pass(2 * time.Second)
				same(t, "the reason", n.reasonOnRecord(match), "timeout")
				same(t, "the rooms in memory", n.Len(), 0)
			})
		})
	}
}

func TestAnEmptyRoomWithALongClockLeavesMemoryAndStillRunsOut(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":600`)
		ada.visit.End()
		lin.visit.End()
		pass(599 * time.Second)
		same(t, "the rooms in memory", n.Len(), 0)
		pass(2 * time.Second)
		same(t, "the reason", n.reasonOnRecord(ada.latest("state", "match").Str), "timeout")
		same(t, "who was offline", len(n.endings()[0].Offline), 2)
		ada.join(code).want("ok")
		same(t, "the endings, with the room loaded again", len(n.endings()), 1)
	})
}

func TestAQuickMatchThatNobodyCameToEndsAfterARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		_, _, code := pair(n)
		n.restart(0)
		pass(21 * time.Second)
		same(t, "the game in the room", n.GameIn(code), "")
	})
}

func TestAMatchThatCouldNotBeFiledIsFiledByTheNextNode(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom+`,"clock":0`)
		pass(time.Hour)
		n.store.cannotFile.Store(true)
		ada.ask("resign", "").want("ok")
		n.Close()
		n.store.cannotFile.Store(false)
		n.restart(0)
		pass(2 * time.Second)
		same(t, "the reason", n.reasonOnRecord(ada.latest("state", "match").Str), "resigned")
	})
}

func TestARematchWaitsUntilTheLastMatchIsFiled(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		first := ada.latest("state", "match").Str
		n.store.cannotFile.Store(true)
		ada.ask("resign", "").want("ok")
		ada.ask("ready", "").want("ok")
		lin.ask("ready", "").want("ok")
		n.store.cannotFile.Store(false)
		pass(time.Second)
		same(t, "the first match's reason", n.reasonOnRecord(first), "resigned")
		same(t, "whether the rematch has begun", ada.latest("state", "match").Str != first, true)
	})
}

func TestOneWhoLeavesWhileFilingFailsHearsNoMoreOfTheRoom(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		n.store.cannotFile.Store(true)
		ada.ask("leave", "").want("ok")
		n.store.cannotFile.Store(false)
		lin.sees("phase", finished)
		same(t, "Ada's left messages", len(ada.received("left")), 0)
		ada.seesNow("phase", playing)
	})
}

func TestMatchesThatEndLeaveNothingDue(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		rollOut(ada, lin, 0)
		same(t, "how often a quick match was scheduled", n.store.scheduled.Load(), 1)
		startMatch(ada, lin)
		pair(n)
		pass(61 * time.Second)
		ada.seesNow("reason", "timeout")
		pass(remindAgain) // the last reminder is dropped when it comes up
		same(t, "the keys still due", n.stillDue(), 0)
	})
}

func TestAnAbandonedMatchWithNoClockIsNotLoadedOverAndOverAsItExpires(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom+`,"clock":0`)
		ada.visit.End()
		lin.visit.End()
		pass(26 * time.Hour)
		if times := n.store.scheduled.Load(); times > 5 {
			t.Errorf("it was scheduled %d times", times)
		}
		same(t, "the keys still due", n.stillDue(), 0)
	})
}

func TestAClockRunsOutOnceItsMissingGameIsBack(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom+`,"clock":5`)
		n.games = nil
		n.restart(0)
		syncs := n.store.syncs.Load()
		pass(150 * time.Second)
		same(t, "the loads without the game", n.store.syncs.Load()-syncs, 3)
		n.games = testGames
		n.restart(0)
		pass(time.Minute)
		same(t, "the reason", n.reasonOnRecord(ada.latest("state", "match").Str), "timeout")
	})
}
