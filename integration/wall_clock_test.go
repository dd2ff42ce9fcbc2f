//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

// skewedBinary builds parlor with a time.Now that is SKEW seconds off. Go
// reads the clock without libc, so faketime cannot do this. Every package must be
// compiled anew for it, which takes much less time without the race detector.
func skewedBinary(t *testing.T) string {
	t.Helper()
	installed, err := exec.Command("go", "env", "GOROOT").Output()
	testbed.Must(t, err)
	// Go refuses an overlay on the module cache, where a downloaded toolchain lives.
	root := filepath.Join(t.TempDir(), "go")
	testbed.Must(t, os.Symlink(strings.TrimSpace(string(installed)), root))

	const now = "func Now() Time {\n\tsec, nsec, mono := runtimeNow()"
	return testbed.PatchedBinary(t, filepath.Join(root, "src/time/time.go"), map[string]string{
		"\nimport (": "\nimport (\n\"syscall\"",
		now: `var skewText, _ = syscall.Getenv("SKEW")
			var skew, _ = atoi(skewText)
			` + now + "; sec += int64(skew)",
	}, "GOROOT="+root, "GOFLAGS=-race=false")
}

func startSkewedNode(t *testing.T, binary string, skew time.Duration, redisURL string) *testbed.Node {
	t.Helper()
	node := testbed.StartNodeAs(t, []string{fmt.Sprint("SKEW=", skew.Seconds()), binary}, "--redis", redisURL)
	response, err := node.Fetch(http.MethodGet, "/healthz")
	testbed.Must(t, err)
	date, err := http.ParseTime(response.Header.Get("Date"))
	testbed.Must(t, err)
	wantEqual(t, "the node's skew", time.Until(date).Round(time.Minute), skew)
	return node
}

func TestWrongWallClocksChangeNothing(t *testing.T) {
	binary := skewedBinary(t) // A first build takes both cores, so it comes before the parallel tests.
	t.Parallel()
	redis := testbed.StartRedis(t)
	fast := startSkewedNode(t, binary, 7*time.Minute, redis.URL())
	slow := startSkewedNode(t, binary, -7*time.Minute, redis.URL())
	right := testbed.StartNode(t, "--redis", redis.URL())
	load := startLoad(t, fast, slow, right)

	tb := quickTable(t, fast.Site, slow.Site)
	beforeMove := time.Now()
	tb.play(1)
	afterMove := time.Now()
	outlast(2 * time.Second)
	for _, node := range []*testbed.Node{fast, slow, right} {
		const rounding = 250 * time.Millisecond
		least := time.Since(afterMove) - rounding
		spent := time.Minute - time.Duration(tb.spectator(node.Site).State().ClockMS)*time.Millisecond
		if most := time.Since(beforeMove) + rounding; spent < least || spent > most {
			t.Errorf("the clock on %s has run for %v, want %v to %v", node.Addr, spent, least, most)
		}
	}

	for _, node := range []*testbed.Node{fast, slow} {
		started := time.Now()
		idle := node.Hello(t, "Kim")
		idle.Create("dice", testbed.Fields{"bots": 1, "clock": 2})
		idle.Ready().WantOK()
		wantEqual(t, "the reason", idle.Await("the timeout", testbed.State.Finished).Reason, "timeout")
		if had := time.Since(started); had < 2*time.Second {
			t.Errorf("a clock of 2 s ran out after %v", had)
		}
	}

	redis.Restart()
	tb.play(1)
	fast.Kill()
	tb.lin.Await("Ada to go offline", func(s testbed.State) bool { return !s.Seats[0].Online })
	tb.returnTo(slow.Site).finish(right.Site)
	load.AwaitMoves(crowd.Everyone)
	load.Finish(slow.Site)
}
