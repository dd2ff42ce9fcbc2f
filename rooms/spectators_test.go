package rooms

import (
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
