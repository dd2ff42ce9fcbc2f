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
	node := testbed.StartNode(t)
	tb := startTable(t, node.Site, node.Site, 0)
	connections := node.Admin.Metric(t, "parlor_connections")
	network := testbed.StartRelay(t, node.Addr)
	tb.spectator(testbed.Site{URL: "http://" + network.Addr})
	midFrame, deaf := rawSpectator(t, node, tb.room), rawSpectator(t, node, tb.room)
	rawSpectator(t, node, tb.room) // This one neither reads nor writes.
	tb.ada.Await("four spectators", func(s testbed.State) bool { return s.Spectators == 4 })

	stalled := time.Now()
	network.Silence()
	ping := testbed.TextFrame(`{"type":"ping"}`)
	_, err := midFrame.Write(ping[:len(ping)-3])
	testbed.Must(t, err)
	tb.play(4)
	testbed.Within(t, 45*time.Second+testbed.Patience, "the server to close all four", func() bool {
		_, _ = deaf.Write(ping) // It talks until it is dropped, and never listens.
		outlast(time.Second / 4)
		return node.Admin.Metric(t, "parlor_connections") == connections
	})

	promptly(t, "dropping them", time.Since(stalled), 45*time.Second)
	tb.ada.Await("no spectators", func(s testbed.State) bool { return s.Spectators == 0 })
	tb.finish(node.Site)
}

func TestIdleConnectionOutlastsAProxysTimeout(t *testing.T) {
	t.Parallel()
	const nginxCutsAt = 60 * time.Second
	node := testbed.StartNode(t)
	site := testbed.StartNginx(t, "", node, node)
	tb := startTable(t, site, site, 0).play(2)

	outlast(nginxCutsAt + 3*time.Second)

	tb.finish(site)
}
