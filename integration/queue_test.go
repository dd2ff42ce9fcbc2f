//go:build integration

package integration

import (
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestTheQueueIsSharedByNodes(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, testbed.StartRedis(t).URL())
	kim := nodes[0].Hello(t, "Kim")
	kim.Queue("chess").WantOK()
	tb := quickTable(t, nodes[1].Site, nodes[0].Site)
	wantEqual(t, "the seat of the first to queue", tb.ada.State().You.Seat, 0)

	tab := kim.Again(nodes[1].Site)
	tab.Queue("rps").WantError("already_queued")
	tab.Queue("rps", testbed.Fields{"replace": true}).WantOK()
	wantEqual(t, "what the first connection is told", kim.Next("error").Outcome(), "already_queued")
	awaitLobby(t, nodes[0], "queues", `{"rps":1}`)
	kim.Queue("chess").WantError("already_queued")
	kim.Queue("chess", testbed.Fields{"replace": true}).WantOK()
	wantEqual(t, "what the second is told", tab.Next("error").Outcome(), "already_queued")
}

func TestAKilledNodesTicketIsDroppedWhileOthersWait(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 2, redis.URL())
	kim, joe, eve := nodes[0].Hello(t, "Kim"), nodes[1].Hello(t, "Joe"), nodes[1].Hello(t, "Eve")
	nodes[1].Hello(t, "Sam").Queue("dice").WantOK() // whose ticket keeps the queue from expiring as a whole
	kim.Queue("chess").WantOK()
	nodes[0].Kill()
	testbed.Eventually(t, "Kim's ticket to go", func() bool { return redis.Do("HEXISTS", "parlor:{hub}:queue", kim.ID) == "0" })

	joe.Queue("chess").WantOK()
	eve.Queue("chess").WantOK()
	wantEqual(t, "Joe's room", joe.State().Room, eve.State().Room)
	kim.Again(nodes[1].Site).Queue("chess").WantOK()
	awaitLobby(t, nodes[1], "queues", `{"chess":1,"dice":1}`)
}
