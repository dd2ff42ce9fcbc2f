package rooms

import (
	"fmt"
	"testing"
	"time"
)

const day = 24 * time.Hour

// skip lets a long time go by with no node at work, and then enough for the store to sweep.
func (n *node) skip(d time.Duration) {
	const sweeping = 2 * time.Minute
	n.restart(d - sweeping)
	pass(sweeping)
}

func TestAMatchOfDaysLastsForWeeksOutOfMemory(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom+`,"days":14`)
		ada.ask("ready", "").want("ok")
		n.skip(13 * day)
		lin.join(code).want("ok")
		startMatch(lin) // with Ada offline
		for _, g := range []*guest{ada, lin} {
			n.skip(13 * day)
			same(t, "the rooms in memory", n.Len(), 0)
			same(t, "the rooms in a welcome", fmt.Sprint(must(n.seated(g.player.ID))), "["+code+"]")
			place := must(n.Places(t.Context(), g.player.ID))[0]
			same(t, "the time left in the lobby", time.Until(time.UnixMilli(place.Deadline)).Round(time.Minute), day)
			g.join(code).want("ok")
			g.move(0, "roll").want("ok")
		}
		match := lin.latest("state", "match").Str

		n.skip(14*day - time.Hour)
		pass(time.Hour - time.Second)
		same(t, "the reason before the deadline", n.reasonOnRecord(match), "")
		pass(2 * time.Second)
		same(t, "the reason", n.reasonOnRecord(match), "timeout")

		n.skip(14 * day)
		same(t, "the game in the room after two weeks", n.GameIn(code), "dice")
		n.skip(2 * day)
		same(t, "the game in the room after that", n.GameIn(code), "")
		same(t, "Ada's notes", len(must(notedRooms(n.store, ada.player.ID, noteIn))), 0)
	})
}

func TestDaysThatRanOutWithNoNodeAtWorkGetAnHour(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom+`,"days":2`)
		match := ada.latest("state", "match").Str
		n.restart(9 * day)
		pass(time.Hour - time.Second)
		same(t, "the reason within the hour", n.reasonOnRecord(match), "")
		pass(2 * time.Second)
		same(t, "the reason", n.reasonOnRecord(match), "timeout")
	})
}

func TestABankGetsBackTheDecisionThatARestartInterrupted(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"bank":20,"increment":1`)
		pass(5 * time.Second)
		ada.move(0, "roll").want("ok")
		pass(15 * time.Second)
		n.restart(time.Minute)
		lin.join(code).want("ok")
		lin.seesNow("banks_ms", "[16000,20000]")
		lin.move(0, "roll").want("ok")
		lin.visit.End()
		pass(17 * time.Second)
		same(t, "the reason", n.reasonOnRecord(lin.latest("state", "match").Str), "timeout")
	})
}
