//go:build integration

package rooms

import (
	"sync"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/testbed"
)

func twoNodes(t *testing.T) (server *testbed.Redis, a, b *node) {
	t.Parallel()
	server = testbed.StartRedis(t)
	open := func() *node {
		s, err := redis.Open(server.URL(), "test", nil, quietStore)
		testbed.Must(t, err)
		return newNode(t, s)
	}
	return server, open(), open()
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
	a.faults.down.Store(true)
	server.Do("RPOP", journalKey(code))
	tab := b.guest("Ada")
	tab.join(code).want("ok")
	tab.move(0, "paper").want("ok")
	a.faults.down.Store(false)
	ada.gets("left", "reason", "failed")
	tab.gets("left", "reason", "failed")
	tab.join(code).want("room_not_found")
}

func TestANodeHandsOverARoomThatANewerOneHasChanged(t *testing.T) {
	_, a, b := twoNodes(t)
	ada, _, code := startTwo(a, a, diceRoom)
	forge(b, code, `{"op":"resume","bonus":5}`)
	testbed.Eventually(t, "Ada to be told to reconnect", func() (told bool) {
		ada.locked(func() { told = ada.closed == protocol.CloseRestarting })
		return told
	})
}
