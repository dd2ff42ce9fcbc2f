//go:build integration

package integration

import (
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func TestKilledNodeCostsOnlyAReconnect(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	load := startLoad(t, nodes...)

	nodes[0].Kill()
	load.AwaitMoves(crowd.Everyone)

	promptSpan(t, "the pause at its tables", load.LongestPause(crowd.On(0)), time.Second)
	promptSpan(t, "the pause at other tables", load.LongestPause(crowd.Off(0)), time.Second/2)
	load.Finish(nodes[1].Site)
}

func TestKilledNodesPlayersGoOfflineAndLeaveTheQueue(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, testbed.StartRedis(t).URL())
	tb := startTable(t, nodes[0].Site, nodes[1].Site, 0)
	nodes[0].Hello(t, "Kim").Queue("rps").WantOK()
	awaitLobby(t, nodes[1], "[online,queues.rps]", "[3,1]")

	nodes[0].Kill()
	killed := time.Now()
	tb.lin.Await("Ada to go offline", func(s testbed.State) bool { return !s.Seats[0].Online })
	promptly(t, "showing offline", time.Since(killed), 5*time.Second)

	joe, eve := nodes[1].Hello(t, "Joe"), nodes[1].Hello(t, "Eve")
	joe.Queue("rps").WantOK()
	eve.Queue("rps").WantOK()
	wantEqual(t, "Joe's room, with Kim gone", joe.State().Room, eve.State().Room)
	awaitLobby(t, nodes[1], "online", "3")
}

func TestRollingRestartCostsOnlyAReconnect(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	load := startLoad(t, nodes...)

	for _, node := range nodes {
		idle := node.Hello(t, "Kim")
		node.Signal(syscall.SIGTERM)
		wantEqual(t, "the close code", idle.CloseCode(), 1012)
		wantEqual(t, "a draining node is ready", node.Ready(), false)
		if conn, err := node.Connect(t.Context()); err == nil {
			conn.Close()
			t.Error("a draining node took a connection")
		}
		wantEqual(t, "the exit code", node.ExitCode(), 0)
		node.Restart()
		load.AwaitMoves(crowd.Everyone)
	}

	promptSpan(t, "the longest pause", load.LongestPause(crowd.Everyone), time.Second)
	load.Finish(nodes[0].Site)
}

func TestFrozenNodeCatchesUpAndTimesNoOneOut(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	frozen, other := nodes[0], nodes[1]
	load := startLoad(t, nodes...)
	leavers := startTable(t, frozen.Site, frozen.Site, shortClock).play(2)
	// Their clock runs down once in the freeze. Another node starts it afresh, and a second time they would rightly lose.
	const freeze = 10 * time.Second
	stayers := startTable(t, frozen.Site, frozen.Site, freeze-time.Second).play(2)
	sam := leavers.spectator(frozen.Site)

	frozen.Freeze()
	thaw := time.Now().Add(freeze)
	lateReply := leavers.begin()
	leavers.returnTo(other.Site)
	for time.Now().Before(thaw) {
		leavers.play(1)
		load.AwaitMoves(crowd.Off(0))
		outlast(min(2*time.Second, time.Until(thaw)))
	}
	frozen.Thaw()
	woken := time.Now()

	lateReply().Want("stale_move", "unavailable")
	leavers.wantSeenBy(sam)
	promptly(t, "catching up", time.Since(woken), 3*time.Second)
	stayers.play(1)
	leavers.finish(frozen.Site)
	stayers.finish(other.Site)
	promptSpan(t, "the pause at other tables", load.LongestPause(crowd.Off(0)), time.Second/2)
	load.Finish(frozen.Site)
}
