package testbed

import (
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"sync"
	"testing"
)

// Node is one parlor process.
type Node struct {
	*Process
	Site
	Addr string

	command []string
}

// StartNode starts parlor and waits until it is ready. Unless flags say
// otherwise it has no rate limits, and without --redis a data directory of its own.
func StartNode(t testing.TB, flags ...string) *Node {
	t.Helper()
	return StartNodeAs(t, []string{Binary(t)}, flags...)
}

// StartNodeAs is StartNode with another command in place of the plain binary.
func StartNodeAs(t testing.TB, command []string, flags ...string) *Node {
	t.Helper()
	addr := FreeAddr(t)
	defaults := []string{"serve", "--addr", addr, "--rate", "0", "--max-conns-per-ip", "0"}
	if !slices.Contains(flags, "--redis") {
		defaults = append(defaults, "--data", t.TempDir())
	}
	n := &Node{Site: Site{URL: "http://" + addr}, Addr: addr, command: slices.Concat(command, defaults, flags)}
	n.start(t)
	return n
}

func (n *Node) start(t testing.TB) {
	t.Helper()
	n.Process = Start(t, n.command...)
	n.awaitUp(n.Ready)
}

// Restart kills the node if it still runs, and starts it again as it was.
func (n *Node) Restart() {
	n.t.Helper()
	n.Kill()
	n.start(n.t)
}

// Ready reports whether /readyz passes.
func (n *Node) Ready() bool { return n.Status("/readyz") == http.StatusOK }

// Binary gives the path of parlor, built once for the test binary.
// GOFLAGS=-race builds it with the race detector.
func Binary(t testing.TB) string {
	t.Helper()
	Must(t, buildOnce())
	return Path("bin/parlor")
}

var buildOnce = sync.OnceValue(func() error { return Build(Path("bin/parlor")) })

// Build compiles parlor to path, with more flags for go build.
func Build(path string, flags ...string) error {
	build := exec.Command("go", slices.Concat([]string{"build", "-o", path}, flags, []string{"./cmd/parlor"})...)
	build.Dir = Path(".")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", build, err, output)
	}
	return nil
}
