package rooms

import (
	"fmt"
	"testing"
	"time"
)

const hostedDice = diceRoom + `,"host":true,"clock":0`

func TestPlayersTakeOverAMinuteAfterTheHostsLastConnectionUntilTheyAreBack(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, hostedDice)
		screen := n.guest("Ada")
		screen.watch(code).want("ok")
		ada.visit.End()
		pass(time.Hour)
		lin.ask("arrange", `"seats":["pLin","pAda"]`).want("forbidden")

		screen.visit.End()
		lin.seesNow("[host,host_offline_ms,seats.0.offline_ms]", `["pAda",0,3600000]`)
		pass(59 * time.Second)
		lin.ask("arrange", `"seats":["pLin","pAda"]`).want("forbidden")
		pass(time.Second)
		lin.ask("arrange", `"seats":["pLin","pAda"]`).want("ok")
		lin.ask("settle", `"locked":true`).want("forbidden")

		screen.watch(code).want("ok")
		lin.seesNow("[host,host_offline_ms]", `["pAda"]`)
		lin.ask("arrange", `"seats":["pAda","pLin"]`).want("forbidden")
	})
}

func TestAbsencesGoOnWhileARoomIsOutOfMemoryButNotThroughAnOutage(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, hostedDice)
		ada.visit.End()
		lin.visit.End()
		pass(5 * time.Minute)
		same(t, "the rooms in memory", n.Len(), 0)
		lin.join(code).want("ok")
		lin.seesNow("[host_offline_ms,seats.0.offline_ms,seats.1.offline_ms]", "[300000,300000]")
		lin.ask("arrange", `"seats":["pLin","pAda"]`).want("ok")

		n.restart(time.Hour)
		pass(2 * time.Minute)
		lin.visit = nil
		lin.join(code).want("ok")
		lin.seesNow("host_offline_ms", "120000")
	})
}

func TestOneWhoHoldsUpAMatchIsRemovedAndToldOnReturning(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":600`)
		lin.visit.End()
		pass(20 * time.Second)
		ada.move(0, "roll").want("ok")
		ada.seesNow("seats.1.[offline_ms,removable_ms]", "[20000,60000]")
		pass(59 * time.Second)
		ada.ask("remove", `"player":"pLin"`).want("forbidden")
		pass(time.Second)
		ada.ask("remove", `"player":"pLin"`).want("ok")
		ada.seesNow("[results,out]", `[["won","lost"],[null,"removed"]]`)
		ada.verified()
		lin.watch(code).want("ok")
		lin.seesNow("removed", `["pLin"]`)
	})
}

func TestAHostWhoWatchesFindsRoomAndPassesTheRoomOnByLeaving(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		screen, lin := n.guest("Screen"), n.guest("Lin")
		code := screen.create(hostedDice + `,"sit":false`)
		screen.visit.End()
		for i := range n.maxSpectators {
			n.guest(fmt.Sprint("Sam", i)).watch(code).want("ok")
		}
		screen.watch(code).want("ok")
		screen.ask("leave", "").want("ok")
		same(t, "the rooms noted for the host", len(must(notedRooms(n.store, "pScreen", noteIn))), 0)
		lin.join(code).want("ok")
		lin.seesNow("host", "pLin")
	})
}

func TestHostedRoomsCountTowardsAPlayersRoomsUntilTheyQuit(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		screen := n.guest("Screen")
		first := screen.create(hostedDice + `,"sit":false`)
		screen.create(hostedDice + `,"sit":false`)
		screen.create(hostedDice + `,"sit":false`)
		screen.tryCreate(hostedDice + `,"sit":false`).want("too_many_rooms")
		same(t, "the rooms with a seat", len(must(n.seated("pScreen"))), 0)
		screen.outcome(n.Quit(first, screen.player)).want("ok")
		screen.tryCreate(hostedDice + `,"sit":false`).want("ok")
	})
}

func TestALockedRoomIsNotListed(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(hostedDice + `,"public":true`)
		ada.ask("settle", `"locked":true`).want("ok")
		same(t, "the listings while it is locked", len(n.Listings()), 0)
		ada.ask("settle", `"locked":false`).want("ok")
		same(t, "the listings after", len(n.Listings()), 1)
	})
}

// heard gives the text of each line that a guest has had, after a dash if it is a past one.
func (g *guest) heard() (lines string) {
	for _, line := range g.received("chat") {
		lines += map[bool]string{false: " ", true: " -"}[line.Get("past").Bool()] + line.Get("text").Str
	}
	return lines
}

func TestPastChatIsTheLastTwentyLinesThatOneCouldHaveHeard(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, code := startTwo(n, n, diceRoom)
		sam := n.guest("Sam")
		sam.watch(code).want("ok")
		var forPlayers, forSpectators string
		for i := range 25 {
			ada.ask("chat", fmt.Sprintf(`"text":"a%d"`, i)).want("ok")
			sam.ask("chat", fmt.Sprintf(`"text":"s%d"`, i)).want("ok")
			if i >= 5 {
				forPlayers += fmt.Sprint(" -a", i)
			}
			if i >= 15 {
				forSpectators += fmt.Sprint(" -a", i, " -s", i)
			}
		}
		lin, kim, joe := n.guest("Lin"), n.guest("Kim"), n.guest("Joe")
		lin.enter("join", code, `"past":true`).want("ok")
		kim.enter("watch", code, `"past":true`).want("ok")
		joe.watch(code).want("ok")
		pass(0)
		same(t, "what a player gets", lin.heard(), forPlayers)
		same(t, "what a spectator gets", kim.heard(), forSpectators)
		same(t, "what one gets who does not ask", joe.heard(), "")
	})
}

func TestOnlySomeoneWhoIsOrWasThereCanBeBarred(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) { barVisitorsAndAStranger(n, n) })
}

func barVisitorsAndAStranger(a, b *node) {
	ada, lin, code := seatTwo(a, b, hostedDice)
	sam, kim, joe := b.guest("Sam"), b.guest("Kim"), b.guest("Joe")
	sam.watch(code).want("ok")
	kim.watch(code).want("ok")
	kim.ask("leave", "").want("ok")
	lin.ask("leave", "").want("ok")
	for _, visitor := range []*guest{lin, sam, kim} {
		ada.ask("remove", fmt.Sprintf(`"player":%q,"bar":true`, visitor.player.ID)).want("ok")
		visitor.join(code).want("forbidden")
		visitor.watch(code).want("forbidden")
	}
	ada.ask("remove", `"player":"pJoe","bar":true`).want("ok")
	joe.join(code).want("ok")
}
