//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// storeFlags gives, for each store, the flags of a new and empty one.
var storeFlags = map[string]func(testing.TB) []string{
	"embedded": func(t testing.TB) []string { return []string{"--data", t.TempDir()} },
	"redis": func(t testing.TB) []string {
		return []string{"--redis", testbed.StartRedis(t, "--appendfsync", "no").URL()}
	},
}

// awaitReason waits for a match's record, which loads no room, and gives how the match ended.
func awaitReason(t *testing.T, site testbed.Site, match string) string {
	t.Helper()
	path := "/api/matches/" + match
	testbed.Within(t, 2*testbed.Patience, "the record", func() bool { return site.Status(path) == http.StatusOK })
	return site.JSON(t, path).Get("reason").Str
}

func TestOnlyAPlayersNodeStartsTheClockAfreshByGoing(t *testing.T) {
	t.Parallel()
	const clock = time.Minute
	for way, end := range map[string]func(*testbed.Node){"killed": (*testbed.Node).Kill, "drained": func(n *testbed.Node) { n.Stop() }} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
			tb := startTable(t, nodes[0].Site, nodes[1].Site, clock)
			tb.spectator(nodes[2].Site)
			before := tb.lin.Await("the spectator", func(s testbed.State) bool { return s.Spectators == 1 })

			end(nodes[2])
			tb.lin.Await("the spectator to go", func(s testbed.State) bool { return s.Spectators == 0 })
			outlast(2 * time.Second)
			after := tb.spectator(nodes[1].Site).State()
			wantEqual(t, "the seq, which a fresh clock would raise", after.Seq, before.Seq)
			if after.ClockMS > before.ClockMS-2000 {
				t.Errorf("the clock went from %d ms to %d ms", before.ClockMS, after.ClockMS)
			}

			end(nodes[0])
			tb.lin.Await("a fresh clock", func(s testbed.State) bool { return s.Seq > after.Seq && s.ClockMS > after.ClockMS })
		})
	}
}

// A failover to a machine whose clock is behind leaves such a time, and so does a Cluster whose shards disagree.
func TestGapDatedInTheFutureDoesNotFloodTheJournal(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	node := testbed.StartNode(t, "--redis", redis.URL())
	tb := startTable(t, node.Site, node.Site, time.Minute)
	before := tb.ada.State().Seq

	service, ahead := redis.Client().Keys(t.Context(), "*service").Val()[0], time.Now().Add(time.Minute).UnixMilli()
	redis.Do("SET", service, fmt.Sprint(ahead, " ", ahead))
	tb.ada.Await("a fresh clock", func(s testbed.State) bool { return s.Seq > before })

	if entries := tb.play(2).ada.State().Seq - before; entries > 20 {
		t.Errorf("two moves took %d entries", entries)
	}
}
