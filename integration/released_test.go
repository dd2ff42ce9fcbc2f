//go:build integration

package integration

import (
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// inBothOrders runs a test with a released node and one of today's on one
// Redis, once with each as the first to start and to act.
func inBothOrders(t *testing.T, test func(t *testing.T, first, second *testbed.Node)) {
	testbed.ReleasedBinary(t) // A first build takes both cores, so it comes before the parallel tests.
	t.Parallel()
	type startNode func(testing.TB, ...string) *testbed.Node
	for name, start := range map[string][2]startNode{
		"released first": {testbed.StartReleasedNode, testbed.StartNode},
		"today's first":  {testbed.StartNode, testbed.StartReleasedNode},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testbed.StartRedis(t)
			test(t, start[0](t, "--redis", redis.URL()), start[1](t, "--redis", redis.URL()))
		})
	}
}

func TestOneRoomIsServedByTheReleasedBuildAndTodays(t *testing.T) {
	inBothOrders(t, func(t *testing.T, first, second *testbed.Node) {
		tb := startTable(t, first.Site, second.Site, 0).play(3)
		sam := tb.spectator(second.Site)
		tb.ada.Await("Sam to be counted", func(s testbed.State) bool { return s.Spectators == 1 })
		sam.Chat("good luck").WantOK()
		wantEqual(t, "the spectator's chat", sam.Next("chat").Get("text").Str, "good luck")
		tb.finish(first.Site)
		tb.wantSeenBy(sam)

		match := tb.ada.State().Match
		wantRecord(t, second.Site, match, tb.rolls)
		for _, node := range []*testbed.Node{first, second} {
			record := testbed.WriteTemp(t, "record.json", []byte(node.Get(t, "/api/matches/"+match)))
			wantEqual(t, "the exit code of the released verify", testbed.Start(t, testbed.ReleasedBinary(t), "verify", record).ExitCode(), 0)
		}

		// The rematch replaces the journal, and each build must load that with no help from the other.
		tb.rematch().play(3)
		first.Kill()
		second.Restart()
		tb.returnTo(second.Site).play(3)
		second.Kill()
		first.Restart()
		tb.returnTo(first.Site).finish(first.Site)
	})
}

func TestReleasedBuildAndTodaysShareEverything(t *testing.T) {
	inBothOrders(t, func(t *testing.T, first, second *testbed.Node) {
		useEverything(t, []*testbed.Node{first, second})
	})
}

func TestPagesAreNotToldToReloadUntilTheReleasedNodeHasGone(t *testing.T) {
	testbed.ReleasedBinary(t)
	t.Parallel()
	redis := testbed.StartRedis(t)
	released := testbed.StartReleasedNode(t, "--redis", redis.URL())
	node := testbed.StartNode(t, "--redis", redis.URL())
	build := func() string {
		ada := node.Hello(t, "Ada")
		defer ada.Close()
		return ada.Welcome.Get("build").Str
	}
	wantEqual(t, "the build beside a released node", build(), "")
	released.Kill()
	testbed.Eventually(t, "the build to be named", func() bool { return build() != "" })
}
