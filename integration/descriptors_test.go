//go:build integration

package integration

import (
	"errors"
	"net"
	"net/http"
	"strconv"
	"testing"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/testbed"
)

const descriptorLimit = 400

func startCrampedNode(t *testing.T) *testbed.Node {
	t.Helper()
	return testbed.StartNodeAs(t, []string{"sh", "-c", `ulimit -n "$0" && exec "$@"`, strconv.Itoa(descriptorLimit), testbed.Binary(t)})
}

func TestNearTheDescriptorLimitNewcomersAreRefused(t *testing.T) {
	t.Parallel()
	node := startCrampedNode(t)
	tb := startTable(t, node.Site, node.Site, 0).play(2)

	var admitted []*testbed.Conn
	for range descriptorLimit {
		conn, err := node.Connect(t.Context())
		if err == nil {
			t.Cleanup(conn.Close)
			_, err = conn.Request(t.Context(), "hello", testbed.Fields{"name": "Kim"})
		}
		if err == nil {
			admitted = append(admitted, conn)
		} else if !isFull(err) {
			t.Fatalf("a newcomer got %v, not a refusal", err)
		}
	}
	if len(admitted) < descriptorLimit/4 || len(admitted) == descriptorLimit {
		t.Fatalf("%d connections were admitted", len(admitted))
	}
	tb.finish(node.Site)

	for _, conn := range admitted {
		conn.Close()
	}
	awaitAdmission(t, node)
}

func TestConnectionsThatSendNothingLeaveTheStoreItsDescriptors(t *testing.T) {
	t.Parallel()
	node := startCrampedNode(t)
	tb := startTable(t, node.Site, node.Site, 0).play(2)

	var mute []net.Conn
	for range descriptorLimit + 20 {
		if conn, err := net.Dial("tcp", node.Addr); err == nil {
			defer conn.Close()
			mute = append(mute, conn)
		}
	}
	tb.play(4)
	backUp(t, node) // This opens files.

	for _, conn := range mute {
		conn.Close()
	}
	awaitAdmission(t, node)
	tb.finish(node.Site)
}

func isFull(err error) bool {
	return errors.Is(err, testbed.RefusedError(http.StatusTooManyRequests)) ||
		websocket.CloseStatus(err) == websocket.StatusTryAgainLater
}

func awaitAdmission(t *testing.T, node *testbed.Node) {
	t.Helper()
	testbed.Eventually(t, "a newcomer to be admitted", func() bool {
		conn, err := node.Connect(t.Context())
		if err != nil {
			return false
		}
		defer conn.Close()
		_, err = conn.Request(t.Context(), "hello", testbed.Fields{"name": "Kim"})
		return err == nil
	})
}
