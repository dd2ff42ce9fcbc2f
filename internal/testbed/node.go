package testbed

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"
)

// Node is one parlor process.
type Node struct {
	*Process
	Site
	Addr string
	// Admin is what --metrics-addr serves.
	Admin Site

	command []string
}

// StartNode starts parlor and waits until it is ready. Unless flags say
// otherwise it has no rate limits, and without --redis a data directory of its own.
func StartNode(t testing.TB, flags ...string) *Node {
	t.Helper()
	return StartNodeAs(t, []string{Binary(t)}, flags...)
}

// Waits are lengths for the server's long waits, by the names that they have in timing.Settable.
type Waits map[string]time.Duration

// Variables go before the binary in a command.
func (w Waits) Variables() (variables []string) {
	for name, length := range w {
		variables = append(variables, fmt.Sprint(waitPrefix, name, "=", length))
	}
	return variables
}

// StartHastyNode is StartNode with some of the server's long waits shortened.
func StartHastyNode(t testing.TB, waits Waits, flags ...string) *Node {
	t.Helper()
	return StartNodeAs(t, append(waits.Variables(), Binary(t)), flags...)
}

// StartNodeAs is StartNode with another command in place of the plain binary.
func StartNodeAs(t testing.TB, command []string, flags ...string) *Node {
	t.Helper()
	addr, admin := FreeAddr(t), FreeAddr(t)
	defaults := []string{"serve", "--addr", addr, "--metrics-addr", admin, "--rate", "0", "--max-conns-per-ip", "0"}
	if !slices.Contains(flags, "--redis") {
		defaults = append(defaults, "--data", t.TempDir())
	}
	n := &Node{
		Site: Site{URL: "http://" + addr}, Addr: addr, Admin: Site{URL: "http://" + admin},
		command: slices.Concat(command, defaults, flags),
	}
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
