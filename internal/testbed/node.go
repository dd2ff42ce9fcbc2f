package testbed

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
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

// Binary gives the path of parlor, built once for the test binary.
// GOFLAGS=-race builds it with the race detector.
func Binary(t testing.TB) string {
	t.Helper()
	Must(t, buildOnce())
	return Path("bin/parlor")
}

var buildOnce = sync.OnceValue(func() error { return build(Path("bin/parlor"), nil) })

// PatchedBinary builds parlor, with env set, as if texts in one source file
// were replaced. The file stays as it is.
func PatchedBinary(t testing.TB, file string, changes map[string]string, env ...string) string {
	t.Helper()
	patched := WriteTemp(t, "patched", []byte(adapt(t, file, changes)))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{file: patched}})
	Must(t, err)
	binary := filepath.Join(t.TempDir(), "parlor")
	Must(t, build(binary, env, "-overlay", WriteTemp(t, "overlay.json", overlay)))
	return binary
}

func build(binary string, env []string, flags ...string) error {
	cmd := exec.Command("go", slices.Concat([]string{"build", "-o", binary}, flags, []string{"./cmd/parlor"})...)
	cmd.Dir, cmd.Env = Path("."), append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
