//go:build integration

package integration

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

var stalls testbed.Stalls

func TestMain(m *testing.M) {
	// The tests mostly wait, so more of them fit at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	scratch, err := os.CreateTemp("", "parlor-stalls")
	if err != nil {
		panic(err)
	}
	defer os.Remove(scratch.Name())
	go stalls.Watch(scratch)
	m.Run()
}

// promptly is promptSpan for something that has just ended.
func promptly(t *testing.T, what string, took, promise time.Duration) {
	t.Helper()
	promptSpan(t, what, testbed.Span{From: time.Now().Add(-took), To: time.Now()}, promise)
}

// promptSpan logs how long something took, and holds it to what the docs promise.
// Only time for which the machine was seen to stall meanwhile is excused.
func promptSpan(t *testing.T, what string, span testbed.Span, promise time.Duration) {
	t.Helper()
	took, stalled := span.Length(), stalls.During(span)
	t.Logf("%s: %v, of which the machine stalled for up to %v", what, took.Round(time.Millisecond), stalled.Round(time.Millisecond))
	if took-stalled > promise {
		t.Errorf("%s took longer than %v", what, promise)
	}
}

// outlast lets a fault go on for a given time. It is never a wait for a result.
func outlast(d time.Duration) { time.Sleep(d) }

func startNodes(t testing.TB, count int, redisURL string, flags ...string) (nodes []*testbed.Node) {
	t.Helper()
	for range count {
		nodes = append(nodes, testbed.StartNode(t, append([]string{"--redis", redisURL}, flags...)...))
	}
	return nodes
}

func sites(nodes []*testbed.Node) (all []testbed.Site) {
	for _, node := range nodes {
		all = append(all, node.Site)
	}
	return all
}

// startLoad seats a light crowd, with a table for every pair of up to three nodes.
func startLoad(t *testing.T, nodes ...*testbed.Node) *crowd.Crowd {
	t.Helper()
	return crowd.Start(t, crowd.Config{Sites: sites(nodes), Tables: 9, Think: 100 * time.Millisecond})
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
