//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func TestEmbeddedStoreKeepsEveryMoveThroughKills(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t)
	load := crowd.Start(t, crowd.Config{Sites: []testbed.Site{node.Site}, Tables: 20, Think: 20 * time.Millisecond, Restless: true})

	for range 5 {
		node.Restart()
		load.AwaitMoves(crowd.Everyone)
	}

	promptSpan(t, "the longest pause", load.LongestPause(crowd.Everyone), 2*time.Second)
	load.Finish(node.Site)
}

func TestEmbeddedStoreChargesNoOneForTimeThatItWasDown(t *testing.T) {
	t.Parallel()
	killed, frozen := testbed.StartNode(t), testbed.StartNode(t)
	onKilled := startTable(t, killed.Site, killed.Site, shortClock).play(3)
	onFrozen := startTable(t, frozen.Site, frozen.Site, shortClock).play(3)

	killed.Kill()
	frozen.Freeze()
	outlast(shortClock + time.Second)

	frozen.Thaw()
	onFrozen.finish(frozen.Site)
	killed.Restart()
	onKilled.returnTo(killed.Site).finish(killed.Site)
}
