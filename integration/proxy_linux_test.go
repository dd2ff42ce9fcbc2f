//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// Only Linux answers on all of 127.0.0.0/8.
func TestClientCannotChooseItsAddressThroughAProxy(t *testing.T) {
	behindEachProxy(t, func(t *testing.T, start startProxy) {
		node := testbed.StartNode(t, "--trusted-proxy", "127.0.0.1/32", "--max-conns-per-ip", "2")
		site := start(t, "", node, node).From("127.0.0.2")
		claiming := func(n int) testbed.Site { return site.With("X-Forwarded-For", fmt.Sprint("192.0.2.", n)) }

		claiming(1).Hello(t, "Ada")
		claiming(2).Hello(t, "Lin")
		wantRefused(t, claiming(3), http.StatusTooManyRequests)
		site.From("127.0.0.3").Hello(t, "Sam")
	})
}
