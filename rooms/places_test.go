package rooms

import (
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// places gives a path into the list of a player's places.
func (n *node) places(player, path string) string {
	return gjson.GetBytes(protocol.Encode(must(n.Places(n.t.Context(), player))), path).Raw
}

func TestOnlyARoomWithSomeoneAwayStoresItsHeadAtEachMove(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom)
		ada.move(0, "roll").want("ok")
		same(t, "whether the head is current with both there", n.store.Heads(code)[0].Current, false)
		ada.visit.End()
		lin.move(0, "roll").want("ok")
		same(t, "whether it is with Ada away", n.store.Heads(code)[0].Current, true)
	})
}

func TestAPlayersPlacesLoadNoRoomWhoseHeadIsCurrent(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		ada.visit.End()
		lin.visit.End()
		pass(5 * time.Minute)
		syncs := n.store.syncs.Load()
		same(t, "the place", n.places("pAda", "0.[phase,seats.#.result,seats.0.out]"), `["finished",["lost","won"],"timeout"]`)
		same(t, "the loads", n.store.syncs.Load()-syncs, 0)
	})
}

func TestAReturnAfterARestartReadsNoJournalOfARoomThatAllHadLeft(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":3600`)
		ada.visit.End()
		lin.visit.End()
		pass(time.Second)
		n.restart(0)
		syncs := n.store.syncs.Load()
		pass(time.Minute)
		same(t, "Ada's rooms", strings.Join(must(n.seated("pAda")), " "), code)
		same(t, "her places", n.places("pAda", "#.phase"), `["playing"]`)
		same(t, "the loads", n.store.syncs.Load()-syncs, 0)
	})
}

func TestARoomThatIsFoundDamagedWithNobodyInItIsNoLongerAPlace(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":600`)
		ada.visit.End()
		lin.visit.End()
		pass(2 * time.Minute)
		n.withJournal(code, func(j store.Journal, entries []store.Entry) {
			last := entries[len(entries)-1]
			last.Data = []byte("garbled")
			must(j.Append(store.Change{After: last.ID, Entries: []store.Entry{last}, Cut: true, Life: day}))
		})
		same(t, "Ada's rooms before it is loaded", len(must(n.seated("pAda"))), 1)
		pass(10 * time.Minute)
		same(t, "her rooms once it has been due", len(must(n.seated("pAda"))), 0)
	})
}

func TestAHeadThatACrashLeftIsMadeAfresh(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom+`,"clock":0`)
		ada.move(0, "roll").want("ok")
		n.guest("Kim").create(diceRoom)
		n.restart(0)
		same(t, "one that is outdated", n.places("pLin", "0.[phase,seats.1.to_move,present]"), `["playing",true]`)
		same(t, "one that has its player present", n.places("pKim", "0.[phase,present]"), `["waiting"]`)
		n.store.down.Store(true)
		_, err := n.Places(t.Context(), "pLin")
		same(t, "the error in an outage", err, errOutage)
	})
}

func TestARoomThatANodeCannotServeCostsNoOtherPlace(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(diceRoom)
		ada.create(rpsRoom)
		n.games = n.games[:1]
		n.restart(0)
		same(t, "the games of Ada's places", n.places("pAda", "#.game"), `["dice"]`)
	})
}

func TestAMoveThatOvertookARequestForNewsIsPublished(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, code := startTwo(n, n, diceRoom)
		ada.move(0, "roll").want("ok")
		pass(time.Second)
		heard := make(chan string, 10)
		n.store.Subscribe(places.Topic, func(news []byte) { heard <- gjson.GetBytes(news, "seats.1.to_move").Raw })
		err := n.rooms.DoLater(t.Context(), code, func(r *room) error { return r.Hear(protocol.Encode(nodeMessage{WantsNews: true})) })
		same(t, "the error", err, nil)
		pass(time.Second)
		same(t, "the pieces of news", len(heard), 1)
		same(t, "whether Lin is to move", <-heard, "true")
	})
}
