//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestTournamentGoesOnWithoutItsHostWhileEveryNodeIsKilled(t *testing.T) {
	t.Parallel()
	for store, newStore := range storeFlags {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			flags := newStore(t)
			nodes := []*testbed.Node{testbed.StartNode(t, flags...)}
			if store == "redis" {
				nodes = append(nodes, testbed.StartNode(t, flags...))
			}
			c := organize(t, sites(nodes), 7, testbed.Fields{"format": "swiss", "rounds": 4}).begin(100 * time.Millisecond)
			for round := range 4 {
				node := nodes[round%len(nodes)]
				testbed.Eventually(t, "the next round", func() bool { return node.JSON(t, c.path).Get("round").Int() > int64(round) })
				outlast(time.Duration(round) * 500 * time.Millisecond) // from before the matches to about their end
				node.Restart()
			}
			c.finish(nodes[0].Site, 4)
		})
	}
}
