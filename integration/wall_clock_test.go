//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func TestWrongWallClocksChangeNothing(t *testing.T) {
	t.Parallel()
	// Go reads the clock without libc, so it is Redis's clock that faketime moves.
	for name, ahead := range map[string]time.Duration{"slow nodes": 7 * time.Minute, "fast nodes": -7 * time.Minute} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playWithWrongClocks(t, ahead)
		})
	}
}

func playWithWrongClocks(t *testing.T, redisAhead time.Duration) {
	redis := testbed.StartRedisAhead(t, redisAhead)
	nodes := startNodes(t, 2, redis.URL())
	load := startLoad(t, nodes...)

	tb := quickTable(t, nodes[0].Site, nodes[1].Site)
	beforeMove := time.Now()
	tb.play(1)
	afterMove := time.Now()
	outlast(2 * time.Second)
	for _, node := range nodes {
		const rounding = 250 * time.Millisecond
		least := time.Since(afterMove) - rounding
		spent := time.Minute - time.Duration(tb.spectator(node.Site).State().ClockMS)*time.Millisecond
		if most := time.Since(beforeMove) + rounding; spent < least || spent > most {
			t.Errorf("the clock on %s has run for %v, want %v to %v", node.Addr, spent, least, most)
		}
	}

	started := time.Now()
	idle := nodes[0].Hello(t, "Kim")
	idle.Create("dice", testbed.Fields{"bots": 1, "clock": 2})
	idle.Ready().WantOK()
	end := idle.Await("the timeout", testbed.State.Finished)
	wantEqual(t, "the reason", end.Reason, "timeout")
	if had := time.Since(started); had < 2*time.Second {
		t.Errorf("a clock of 2 s ran out after %v", had)
	}
	ended := time.UnixMilli(nodes[0].JSON(t, "/api/matches/"+end.Match).Get("ended").Int())
	wantEqual(t, "how far the record's time is from the nodes'", time.Until(ended).Round(time.Minute), redisAhead)

	redis.Restart()
	tb.play(1)
	nodes[0].Kill()
	tb.lin.Await("Ada to go offline", func(s testbed.State) bool { return !s.Seats[0].Online })
	tb.returnTo(nodes[1].Site).finish(nodes[1].Site)
	load.AwaitMoves(crowd.Everyone)
	load.Finish(nodes[1].Site)
}
