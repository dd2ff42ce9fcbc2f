package rooms

import (
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// summaries gives a path into the list of a player's summaries.
func (n *node) summaries(player, path string) string {
	return gjson.GetBytes(protocol.Encode(must(n.Summaries(n.t.Context(), player))), path).Raw
}

func TestOnlyARoomWithSomeoneAwayIsSummarizedAtEachMove(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom)
		stored := func() int64 { return gjson.GetBytes(n.store.Summaries([]string{code})[0], "seq").Int() }
		ada.move(0, "roll").want("ok")
		same(t, "the summary's seq with both there", stored(), 0)
		ada.visit.End()
		lin.move(0, "roll").want("ok")
		same(t, "the summary's seq with Ada away", stored(), lin.latest("state", "seq").Int())
	})
}

func TestAPlayersPlacesLoadNoRoomWhoseSummaryHolds(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		ada.visit.End()
		lin.visit.End()
		pass(5 * time.Minute)
		syncs := n.faults.syncs.Load()
		same(t, "the summary", n.summaries("pAda", "0.[phase,seats.#.result,seats.0.out]"), `["finished",["lost","won"],"timeout"]`)
		same(t, "the loads", n.faults.syncs.Load()-syncs, 0)
	})
}

func TestAReturnAfterARestartReadsNoJournalOfARoomThatAllHadLeft(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":3600`)
		ada.visit.End()
		lin.visit.End()
		pass(time.Second)
		n.restart(0)
		syncs := n.faults.syncs.Load()
		pass(time.Minute)
		same(t, "Ada's rooms", strings.Join(must(n.Seated("pAda")), " "), code)
		same(t, "her places", n.summaries("pAda", "#.phase"), `["playing"]`)
		same(t, "the loads", n.faults.syncs.Load()-syncs, 0)
		same(t, "the journals read", n.faults.glanced.Load(), 0)
	})
}

func TestARoomThatIsFoundDamagedWithNobodyInItIsNoLongerAPlace(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom+`,"clock":600`)
		ada.visit.End()
		lin.visit.End()
		pass(2 * time.Minute)
		summary := n.store.Summaries([]string{code})[0]
		j := n.store.Attach(code, deafListener{})
		last := must(j.Sync(0, store.Viewers{})).Entries[0]
		must(j.Append(last.ID, true, store.Entry{ID: last.ID, Seq: last.Seq, Data: []byte("garbled")}))
		j.Summarize(last.ID, summary)
		j.Close()
		same(t, "Ada's rooms before it is loaded", len(must(n.Seated("pAda"))), 1)
		pass(10 * time.Minute)
		same(t, "her rooms once it has been due", len(must(n.Seated("pAda"))), 0)
	})
}

func TestASummaryThatACrashLeftIsMadeAfresh(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, diceRoom+`,"clock":0`)
		ada.move(0, "roll").want("ok")
		n.guest("Kim").create(diceRoom)
		n.restart(0)
		same(t, "one that is outdated", n.summaries("pLin", "0.[phase,seats.1.to_move,present]"), `["playing",true]`)
		same(t, "one that has its player present", n.summaries("pKim", "0.[phase,present]"), `["waiting"]`)
		n.faults.down.Store(true)
		_, err := n.Summaries(t.Context(), "pLin")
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
		same(t, "the games of Ada's places", n.summaries("pAda", "#.game"), `["dice"]`)
	})
}
