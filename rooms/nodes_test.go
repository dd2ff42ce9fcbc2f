//go:build integration

package rooms

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/table"
	"github.com/parlor/parlor/internal/testbed"
)

func twoNodes(t *testing.T) (server *testbed.Redis, a, b *node) {
	t.Parallel()
	server = testbed.StartRedis(t)
	return server, nodeOn(t, server, quietStore), nodeOn(t, server, quietStore)
}

func nodeOn(t *testing.T, server *testbed.Redis, cfg store.Config) *node {
	s, err := redis.Open(server.URL(), "test", nil, cfg)
	testbed.Must(t, err)
	return newNode(t, &faultyStore{Store: s})
}

// cutOff keeps a node from the store and from a room's new entries, until its store is no longer down.
func (n *node) cutOff(code string) {
	testbed.Must(n.t, n.in(code, func(r *room) error {
		n.store.down.Store(true)
		r.journal.ReadAgain()
		return nil
	}))
}

func journalKey(code string) string { return "test:{room:" + code + "}:journal" }

func TestPlayersAndSpectatorsOnTwoNodesShareARoom(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, lin, code := startTwo(a, b, diceRoom)
	sam := b.guest("Sam")
	sam.watch(code).want("ok")
	ada.sees("[spectators,seats.1.online]", "[1,true]")
	lin.ask("chat", `"text":"over here"`).want("ok")
	ada.gets("chat", "text", "over here")
	rollOut(ada, lin, 0)
	sam.sees("view", ada.verified().Get("view").Raw)
	lin.visit.End()
	ada.sees("seats.1.online", "")
}

func TestASpectatorIsShownNoOlderStateByANodeThatHasMissedAnEntry(t *testing.T) {
	_, a, b := twoNodes(t)
	b.store.deaf.Store(true)
	ada, _, code := startTwo(a, a, diceRoom)
	b.guest("Kim").watch(code).want("ok")
	ada.move(0, "roll").want("ok")
	sam := b.guest("Sam")
	sam.watch(code).want("ok")
	same(t, "whose turn it is in the first state", sam.received("state")[0].Get("turn").Raw, "[1]")
}

func TestOneMoveSentToTwoNodesCountsOnce(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, lin, code := startTwo(a, b, diceRoom)
	tab := b.guest("Ada")
	tab.join(code).want("ok")
	for n := range 5 {
		var first, second outcome
		var both sync.WaitGroup
		both.Go(func() { first = ada.move(n, "roll") })
		both.Go(func() { second = tab.move(n, "roll") })
		both.Wait()
		same(t, "the answers", min(first.code, second.code)+" "+max(first.code, second.code), "ok stale_move")
		lin.move(n, "roll").want("ok")
	}
	same(t, "the moves in the record", lin.verified().Get("moves.#").Int(), 10)
}

func TestEntriesThatRedisLostAreWrittenBack(t *testing.T) {
	server, a, b := twoNodes(t)
	ada, lin, _ := startTwo(a, b, diceRoom)
	ada.move(0, "roll").want("ok")
	server.RestartEmpty()
	testbed.Eventually(t, "Lin's move to be taken", func() bool { return lin.move(0, "roll").code != "unavailable" })
	testbed.Eventually(t, "Ada's node to be back", func() bool { return a.store.Ready() == nil })
	rollOut(ada, lin, 1)
	same(t, "the moves in the record", ada.verified().Get("moves.#").Int(), 10)
}

func TestAForkEndsTheRoomOnBothBranches(t *testing.T) {
	server, a, b := twoNodes(t)
	ada, _, code := startTwo(a, a, rpsRoom)
	ada.move(0, "rock").want("ok")
	a.store.down.Store(true)
	server.Do("RPOP", journalKey(code))
	tab := b.guest("Ada")
	tab.join(code).want("ok")
	tab.move(0, "paper").want("ok")
	a.store.down.Store(false)
	ada.gets("left", "reason", "failed")
	tab.gets("left", "reason", "failed")
	tab.join(code).want("room_not_found")
}

func TestANodeHandsOverARoomThatANewerOneHasChanged(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, _, code := startTwo(a, a, diceRoom)
	forge(b, code, `{"op":"resume","v":999,"bonus":5}`)
	testbed.Eventually(t, "Ada to be told to reconnect", func() (told bool) {
		ada.locked(func() { told = ada.closed == protocol.CloseRestarting })
		return told
	})
}

func TestAMoveAfterTheDeadlineIsRefusedWhoeverIsOnTheOtherNode(t *testing.T) {
	for _, who := range []string{"a spectator", "the other player"} {
		t.Run(who, func(t *testing.T) {
			_, a, b := twoNodes(t)
			linsNode := map[string]*node{"a spectator": a, "the other player": b}[who]
			ada, _, code := seatTwo(a, linsNode, diceRoom+`,"clock":1`)
			b.guest("Sam").watch(code).want("ok")
			lin := linsNode.guest("Lin")
			lin.join(code).want("ok")
			startMatch(ada, lin)
			testbed.Eventually(t, "the deadline to pass", func() (passed bool) {
				testbed.Must(t, a.in(code, func(r *room) error {
					passed = r.table.Overdue(r.journal.Now()) || r.table.Ended() != ""
					return nil
				}))
				return passed
			})
			ada.move(0, "roll").want("wrong_phase")
			ada.sees("reason", "timeout")
		})
	}
}

func TestOneOfTwoNodesRunsTheComputer(t *testing.T) {
	_, a, b := twoNodes(t)
	gameOnA, gameOnB, ada := a.addSlowGame(5*time.Millisecond), b.addSlowGame(0), a.guest("Ada")
	code := ada.create(slowRoom)
	b.guest("Sam").watch(code).want("ok")
	startMatch(ada)
	for move := range 10 {
		ada.move(move, "go").want("ok")
		ada.sees("view", fmt.Sprint(2*move+2))
	}
	same(t, "how often each ran it", fmt.Sprint(gameOnA.thoughts.Load(), gameOnB.thoughts.Load()), "10 0")
}

func TestANodeThatLacksAGameHandsItOverOnlyWhileAnotherHasIt(t *testing.T) {
	server, _, lacking := twoNodes(t)
	cfg := quietStore
	cfg.Games = []string{store.GameWord("slow", 0), store.GameWord("slow", 1)}
	having := nodeOn(t, server, cfg)
	having.addSlowGame(0)
	code := having.guest("Ada").create(slowRoom)

	ada := lacking.guest("Ada")
	ada.join(code).want("unavailable")
	same(t, "the close code", ada.closed, protocol.CloseRestarting)

	having.stop()
	ada = lacking.guest("Ada")
	ada.join(code).want("unknown_game")
	same(t, "the close code", ada.closed, 0)
	same(t, "Ada's rooms", fmt.Sprint(must(lacking.seated("pAda"))), "["+code+"]")
}

func TestTheTimeInWhichNoNodeHadAGameIsAGap(t *testing.T) {
	server, lacking, _ := twoNodes(t)
	cfg := quietStore
	cfg.Games = []string{store.GameWord("slow", 0)}
	gapOnANewNode := func() int64 {
		journal := nodeOn(t, server, cfg).store.Store.Attach("K7QW2M", deaf{})
		defer journal.Close()
		return must(journal.Sync(0, store.Viewers{})).Gap
	}
	later := lacking.store.Now() + 100
	testbed.Eventually(t, "some time without the game", func() bool { return lacking.store.Now() > later })
	gap := gapOnANewNode()
	same(t, "whether the first node with the game ends a gap", gap >= later, true)
	same(t, "the gap once a second node has it", gapOnANewNode(), gap)
}

func TestAClockRunsOutOnANodeThatNeverHadTheRoom(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, _, _ := startTwo(a, a, diceRoom+`,"clock":1`)
	a.stop()
	testbed.Eventually(t, "the record", func() bool { return b.reasonOnRecord(ada.latest("state", "match").Str) == "timeout" })
}

func TestANodeThatMissedARemovalStillSendsThePlayersOut(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, lin, code := seatTwo(a, b, hostedDice)
	sam := b.guest("Sam")
	sam.watch(code).want("ok")
	b.cutOff(code)
	ada.ask("remove", `"player":"pLin"`).want("ok")
	ada.ask("remove", `"player":"pSam","bar":true`).want("ok")
	ada.ask("arrange", `"seats":["bot","pAda"]`).want("ok") // which replaces those entries
	b.store.down.Store(false)
	lin.gets("left", "reason", "removed")
	sam.gets("left", "reason", "removed")
}

func TestABarReachesAnotherNodesVisitorsAndNoStranger(t *testing.T) {
	_, a, b := twoNodes(t)
	barVisitorsAndAStranger(a, b)
}

func TestANodeThatMissedAnEndWhichRedisThenLostPlaysNoFurther(t *testing.T) {
	server, a, b := twoNodes(t)
	ada, lin, code := startTwo(a, b, diceRoom)
	a.cutOff(code)
	lin.ask("resign", "").want("ok")
	b.stop()
	server.Do("RPOP", journalKey(code))
	ada.outcome(a.in(code, func(r *room) error {
		a.store.down.Store(false)
		r.doubtStore() // as the gap would
		return r.change(time.Now(), func() (*table.Event, error) { return r.table.Resign(0) })
	})).want("wrong_phase")
	ada.sees("results", `["won","lost"]`)
}

func TestARoomThatIsWrittenBackHasNoErasedName(t *testing.T) {
	server, a, b := twoNodes(t)
	ada, lin, code := startTwo(a, b, diceRoom)
	lin.ask("resign", "").want("ok")
	lin.ask("leave", "").want("ok")
	ada.sees("seats.1", "")
	a.cutOff(code)
	b.erase("pLin")
	b.stop()
	server.Do("DEL", journalKey(code))
	a.store.down.Store(false)
	ada.sees("played.1.name", record.DeletedName)
	same(t, "whether the journal has the name", a.stores(code, "Lin"), false)
}

func TestAnotherNodeDoesNotRetellAnErasedPlayersChat(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, _, code := startTwo(a, a, diceRoom)
	sam, kim := a.guest("Sam"), b.guest("Kim")
	sam.watch(code).want("ok")
	sam.ask("chat", `"text":"mine"`).want("ok")
	ada.ask("chat", `"text":"hello"`).want("ok")
	a.erase("pSam")
	kim.enter("watch", code, `"past":true`).want("ok")
	kim.gets("chat", "text", "hello")
	same(t, "what Kim is told", kim.heard(), " -hello")
}

func TestATableDealsEachMatchOnceOnTwoNodesAndOutlivesOne(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, lin, code := startTwo(a, b, anteRoom+`,"seats":2`)
	payInTurn(ada, lin)
	lin.sees("[phase,view.chips]", `["playing",[99,99]]`)
	ada.sees("match", lin.latest("state", "match").Str)
	payInTurn(ada, lin)
	a.stop()
	ada = b.guest("Ada")
	ada.join(code).want("ok")
	ada.sees("[phase,view.pot,view.chips]", `["playing",4,[98,98]]`)
}

func TestAWaitEndsOnceOnTwoNodes(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, lin, _ := startTwo(a, b, `"game":"poll"`)
	ada.play("yes").want("ok")
	ada.play("yes").want("ok")
	lin.play("yes").want("ok")
	lin.sees("view.stage", "3")
	ada.sees("[view.stage,seq]", lin.latest("state", "[view.stage,seq]").Raw)
}
