//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestNearlyFullDiskPausesPlayUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	// The node gets a 64 MB disk in a mount namespace of its own, which the test reaches through /proc.
	disk := t.TempDir()
	node := testbed.StartNodeAs(t, []string{
		"unshare", "--map-root-user", "--mount",
		"sh", "-c", `mount -t tmpfs -o size=64m small "$0" && exec "$@"`, disk, testbed.Binary(t),
	}, "--data", disk)
	ballast := fmt.Sprintf("/proc/%d/root%s/ballast", node.PID(), disk)
	tb := startTable(t, node.Site, node.Site, shortClock).play(3)

	wantQuietLog(t, node)
	testbed.Must(t, os.WriteFile(ballast, make([]byte, 40<<20), 0o600))
	awaitLog(t, node, "warn", "filling up")
	if share := node.Admin.Metric(t, "parlor_store_used_ratio"); share < 0.8 || share >= 1 {
		t.Errorf("a disk that is filling up is %v full", share)
	}
	tb.play(1)

	testbed.Must(t, os.WriteFile(ballast, make([]byte, 50<<20), 0o600))
	testbed.Eventually(t, "/readyz to fail", func() bool { return !node.Ready() })
	wantUnavailable(t, tb)
	wantEqual(t, "/healthz", node.Status("/healthz"), http.StatusOK)
	outlast(shortClock)

	testbed.Must(t, os.Remove(ballast))
	tb.finish(node.Site)
	wantEqual(t, "the node is ready again", node.Ready(), true)
}
