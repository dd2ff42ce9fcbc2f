package rooms

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestTheClockStartsAfreshWithEachMoveAndRunsOut(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		pass(59 * time.Second)
		ada.move(0, "roll").want("ok")
		lin.seesNow("clock_ms", "60000")
		pass(time.Minute - time.Millisecond)
		lin.seesNow("phase", playing)
		pass(time.Millisecond)
		lin.seesNow("[results,reason]", `[["won","lost"],"timeout"]`)
		same(t, "the last step", lin.verified().Get("moves.1").Raw, `{"seat":1,"forfeit":"timeout"}`)
	})
}

func TestAMoveAfterZeroCountsOnlyWithinItsOwnLag(t *testing.T) {
	for lag, want := range map[time.Duration]string{300 * time.Millisecond: "ok", 100 * time.Millisecond: "wrong_phase"} {
		scene(t, func(_ *testing.T, n *node) {
			ada, lin, _ := startTwo(n, n, diceRoom+`,"bank":10`)
			ada.lag = lag
			pass(10*time.Second + 200*time.Millisecond)
			ada.move(0, "roll").want(want)
			lin.seesNow("banks_ms.0", map[string]string{"ok": "100", "wrong_phase": "0"}[want])
		})
	}
}

func TestTheFirstPickKeepsTheClockAndBothCanTimeOut(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, rpsRoom+`,"options":{"best_of":3},"clock":10`)
		pass(4 * time.Second)
		ada.move(0, "rock").want("ok")
		lin.seesNow("clock_ms", "6000")
		lin.move(0, "rock").want("ok")
		lin.seesNow("clock_ms", "10000")
		pass(10 * time.Second)
		lin.seesNow("results", `["lost","lost"]`)
		same(t, "the number of steps", lin.verified().Get("moves.#").Int(), 4)
	})
}

func TestASlowReplyFromTheStoreDoesNotSetTheClockBack(t *testing.T) {
	for what, callTheStore := range map[string]func(ada, lin *guest){
		"a read":    func(_, lin *guest) { lin.move(7, "rock").want("stale_move") },
		"an append": func(ada, _ *guest) { ada.move(0, "rock").want("ok") },
	} {
		t.Run(what, func(t *testing.T) {
			scene(t, func(_ *testing.T, n *node) {
				ada, lin, _ := startTwo(n, n, rpsRoom+`,"clock":10`)
				pass(time.Second)
				n.store.wayBack.Store(int64(time.Second))
				callTheStore(ada, lin)
				n.store.wayBack.Store(0)
				pass(8*time.Second + time.Millisecond)
				lin.move(0, "paper").want("wrong_phase")
				lin.seesNow("reason", "timeout")
			})
		})
	}
}

func TestDowntimeIsNotCharged(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, _, code := startTwo(n, n, diceRoom)
		ada.move(0, "roll").want("ok")
		n.restart(time.Hour)
		back := n.guest("Lin")
		back.join(code).want("ok")
		back.seesNow("[phase,clock_ms,view.rolls.0.#]", `["playing",60000,1]`)
	})
}

// pair brings Ada and Lin together as the queue would.
func pair(n *node) (ada, lin *guest, code string) { return pairFor(n, rpsRoom) }

func pairFor(n *node, fields string) (ada, lin *guest, code string) {
	n.t.Helper()
	ada, lin = n.guest("Ada"), n.guest("Lin")
	ticket, err := n.Ticket(request("queue", fields).Table)
	testbed.Must(n.t, err)
	pairing := &store.Pairing{Room: "K7QW2M", Players: []store.Player{{ID: "pAda", Name: "Ada"}, {ID: "pLin", Name: "Lin"}}}
	for _, g := range []*guest{lin, ada} {
		g.entered(n.Meet(ticket, pairing, g)).want("ok")
	}
	return ada, lin, pairing.Room
}

func TestAQuickMatchThatDoesNotStartSendsTheReadyBackToTheQueue(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := pair(n)
		ada.ask("ready", "").want("ok")
		pass(10*time.Second - time.Millisecond)
		same(t, "the left messages so far", len(ada.received("left")), 0)
		pass(time.Millisecond)
		same(t, "why Ada is out", ada.latest("left", "reason").Str, "no_show")
		same(t, "why Lin is out", lin.latest("left", "reason").Str, "no_show")
		same(t, "Ada's ticket", fmt.Sprint(ada.requeued[0].Game, ada.requeued[0].Options), `rps{"best_of":1,"variant":"classic"}`)
		same(t, "Lin's tickets", len(lin.requeued), 0)

		seated, err := n.seated("pLin")
		testbed.Must(t, err)
		same(t, "how many rooms Lin has", len(seated), 0)
		lin.ask("ready", "").want("not_in_room")
		lin.join(code).want("room_not_found")
	})
}

func TestARoomStaysInMemoryThroughAnOutage(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(diceRoom)
		n.store.down.Store(true)
		ada.visit.End()
		pass(5 * time.Minute)
		same(t, "the rooms in memory", n.Len(), 1)
		n.store.down.Store(false)
		pass(61 * time.Second)
		same(t, "the rooms in memory", n.Len(), 0)
	})
}

func TestARoomExpiresADayAfterItsLastChange(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom)
		pass(3 * time.Hour)
		lin.ask("ready", "").want("ok")
		pass(journal.Life)
		seated, err := n.seated("pAda")
		testbed.Must(t, err)
		same(t, "Ada's rooms", fmt.Sprint(seated), "["+code+"]")
		pass(20 * time.Minute)
		same(t, "why Ada is out", ada.latest("left", "reason").Str, "expired")
		ada.join(code).want("room_not_found")
	})
}
