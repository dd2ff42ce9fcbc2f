//go:build integration

package integration

import (
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// watching is what a bare connection sends to become a spectator.
func watching(room string) []byte {
	return slices.Concat(
		testbed.TextFrame(`{"type":"hello","name":"Kim"}`),
		testbed.TextFrame(fmt.Sprintf(`{"type":"watch","room":%q}`, room)))
}

func rawSpectator(t *testing.T, node *testbed.Node, room string) net.Conn {
	t.Helper()
	conn, err := node.RawSocket()
	testbed.Must(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = conn.Write(watching(room))
	testbed.Must(t, err)
	return conn
}

func TestClientsThatStallAreDroppedAndDelayNoOne(t *testing.T) {
	t.Parallel()
	const ping, pong, hangingUp = 2 * time.Second, 10 * time.Second, 2 * time.Second
	node := testbed.StartHastyNode(t, testbed.Waits{"ping": ping, "pong": pong})
	tb := startTable(t, node.Site, node.Site, 0)
	connections := node.Admin.Metric(t, "parlor_connections")
	network := testbed.StartRelay(t, node.Addr)
	tb.spectator(testbed.Site{URL: "http://" + network.Addr})
	midFrame, deaf := rawSpectator(t, node, tb.room), rawSpectator(t, node, tb.room)
	rawSpectator(t, node, tb.room) // This one neither reads nor writes.
	tb.ada.Await("four spectators", func(s testbed.State) bool { return s.Spectators == 4 })

	stalled := time.Now()
	network.Silence()
	request := testbed.TextFrame(`{"type":"ping"}`)
	_, err := midFrame.Write(request[:len(request)-3])
	testbed.Must(t, err)
	tb.play(4)
	testbed.Within(t, ping+pong+testbed.Patience, "the server to close all four", func() bool {
		_, _ = deaf.Write(request) // It talks until it is dropped, and never listens.
		outlast(time.Second / 4)
		return node.Admin.Metric(t, "parlor_connections") == connections
	})

	promptly(t, "dropping them", time.Since(stalled), ping+pong+hangingUp)
	tb.ada.Await("no spectators", func(s testbed.State) bool { return s.Spectators == 0 })
	tb.finish(node.Site)
}

func TestIdleConnectionOutlastsAProxysTimeout(t *testing.T) {
	t.Parallel()
	const nginxCutsAfter = 6 * time.Second
	pinging := testbed.StartHastyNode(t, testbed.Waits{"ping": nginxCutsAfter / 4})
	silent := testbed.StartHastyNode(t, testbed.Waits{"ping": time.Hour})
	site := testbed.StartImpatientNginx(t, pinging, nginxCutsAfter)
	tb := startTable(t, site, site, 0).play(2)

	// This connection falls idle later and gets no ping, so its end shows that the time has passed.
	testbed.StartImpatientNginx(t, silent, nginxCutsAfter).Hello(t, "Kim").CloseCode()

	tb.finish(site)
}
