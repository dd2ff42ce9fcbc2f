package rooms

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

func TestTheNumberOfSpectatorsIsBroadcastOnceASecond(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		code := ada.create(diceRoom)
		sam, kim := n.guest("Sam"), n.guest("Kim")
		sam.watch(code).want("ok")
		ada.seesNow("spectators", "1")
		kim.watch(code).want("ok")
		n.guest("Max").watch(code).want("ok")
		n.guest("Eve").watch(code).want("room_full")
		pass(900 * time.Millisecond)
		ada.seesNow("spectators", "1")
		pass(100 * time.Millisecond)
		ada.seesNow("spectators", "3")

		sam.visit.End()
		frames := len(sam.received("state"))
		pass(time.Second)
		kim.seesNow("spectators", "2")
		same(t, "the frames of one who has gone", len(sam.received("state")), frames)
	})
}

func TestANumberOfSpectatorsThatDidNotLastIsPutRight(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, sam := n.guest("Ada"), n.guest("Lin"), n.guest("Sam")
		code := ada.create(diceRoom + `,"public":true`)
		lin.watch(code).want("ok")
		ada.seesNow("spectators", "1")
		lin.visit.End()
		pass(0)
		lin.join(code).want("ok")
		ada.seesNow("spectators", "0")
		sam.watch(code).want("ok")
		pass(time.Second)
		ada.seesNow("spectators", "1")
		same(t, "the spectators in the lobby", n.Listings()[0].Spectators, 1)

		reloaded := n.guest("Sam")
		reloaded.watch(code).want("ok")
		reloaded.seesNow("spectators", "2")
		sam.visit.End()
		pass(time.Second)
		reloaded.seesNow("spectators", "1")

		frames := len(ada.received("state"))
		pass(5 * time.Second)
		same(t, "the frames once nobody comes or goes", len(ada.received("state")), frames)
	})
}

func TestASpectatorsChatIsKeptFromPlayersDuringAMatch(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom)
		sam := n.guest("Sam")
		sam.watch(code).want("ok")
		sam.ask("chat", `"text":"good luck"`).want("ok")
		ada.gets("chat", "[from.name,seat,text]", `["Sam",null,"good luck"]`)
		startMatch(ada, lin)
		sam.ask("chat", `"text":"psst"`).want("ok")
		sam.gets("chat", "text", "psst")
		lin.ask("chat", `"text":"<b>hm</b>"`).want("ok")
		sam.gets("chat", "text", "<b>hm</b>")
		sam.gets("chat", "seat", "1")
		same(t, "the lines that Ada heard", len(ada.received("chat")), 2)
	})
}

func TestOnlyPublicRoomsWithSomeoneInThemAreListed(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.guest("Lin").create(diceRoom)
		host := n.guest("Host")
		code := host.create(diceRoom + `,"public":true,"sit":false`)
		host.seesNow("[you,seats]", "[[null,null]]")
		listed := n.Listings()
		if len(listed) != 1 || listed[0].Room != code || !listed[0].Open || listed[0].Spectators != 1 {
			t.Fatalf("the listings are %+v", listed)
		}
		same(t, "the game in the room", n.GameIn(code), "dice")
		same(t, "the game in no room", n.GameIn("K7QW2M"), "")
		host.visit.End()
		pass(time.Second)
		same(t, "the listings once the room is empty", len(n.Listings()), 0)
	})
}

func TestSpectatorsAloneDoNotKeepARoomListed(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		code := ada.create(diceRoom + `,"public":true`)
		n.guest("Sam").watch(code).want("ok")
		ada.visit.End()
		pass(time.Second)
		same(t, "the listings once the player has gone", len(n.Listings()), 0)
		ada.join(code).want("ok")
		pass(time.Second)
		same(t, "the listings once she is back", len(n.Listings()), 1)
	})
}

// rush has this many guests do something at once, and gives a way to wait for them.
func rush(n *node, count int, deed func(*guest)) (guests []*guest, wait func()) {
	var all sync.WaitGroup
	for i := range count {
		g := n.guest(fmt.Sprint("Guest", i))
		guests = append(guests, g)
		all.Go(func() { deed(g) })
	}
	return guests, all.Wait
}

func TestNothingThatSpectatorsDoDelaysAMove(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		const roundTrip = 20 * time.Millisecond
		n.maxSpectators = 0
		n.restart(0)
		ada, _, code := startTwo(n, n, diceRoom)
		pass(0)
		n.store.distance.Store(int64(roundTrip))
		syncs, began := n.store.syncs.Load(), time.Now()
		_, wait := rush(n, 500, func(g *guest) {
			g.watch(code).want("ok")
			g.ask("chat", `"text":"hello"`).want("ok")
			g.ask("leave", "").want("ok")
		})
		ada.move(0, "roll").want("ok")
		wait()
		same(t, "the time for the move and for all of them", time.Since(began), roundTrip)
		pass(2 * time.Second)
		same(t, "the reads that the room waited for", n.store.syncs.Load()-syncs, 0)
	})
}

func TestThoseWhoFindARoomFullShareAReadOfTheStore(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		_, _, code := startTwo(n, n, diceRoom)
		n.store.distance.Store(int64(20 * time.Millisecond))
		began := time.Now()
		_, wait := rush(n, 500, func(g *guest) { g.join(code).want("room_full") })
		wait()
		same(t, "whether 500 were refused within three round trips", time.Since(began) <= 60*time.Millisecond, true)
	})
}

func TestAStateGoesAheadOfChatAndChatHasABudget(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.maxSpectators = 0
		n.restart(0)
		ada, _, code := startTwo(n, n, diceRoom)
		all, wait := rush(n, 1000, func(g *guest) { g.watch(code).want("ok") })
		wait()
		pass(2 * time.Second)
		slow, speaker := all[0], all[1]
		slow.locked(func() { slow.delay = time.Second })
		for range 60 {
			speaker.ask("chat", `"text":"go on"`).want("ok")
		}
		ada.move(0, "roll").want("ok")
		pass(2 * time.Second)
		slow.seesNow("view.rolls.0.#", "1")
		pass(55 * time.Second)
		same(t, "the lines that a spectator got", len(slow.received("chat")), chatBurst/1000)
		same(t, "the lines that their speaker got", len(speaker.received("chat")), 60)
	})
}
