package limits

import (
	"errors"
	"net"
	"net/netip"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAClosedConnectionMakesRoomForAnotherAddress(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testbed.Must(t, err)
	defer listener.Close()
	conn, err := net.Dial("tcp", listener.Addr().String())
	testbed.Must(t, err)
	socket, err := conn.(*net.TCPConn).SyscallConn()
	testbed.Must(t, err)

	var conns tcpConns
	add := func(from string) error { return conns.add(socket, netip.MustParsePrefix(from), tcpLimits{all: 1}) }
	testbed.Must(t, add("192.0.2.1/32"))
	if err := add("192.0.2.2/32"); !errors.Is(err, errNoDescriptors) {
		t.Fatalf("a connection too many gets %v", err)
	}
	conn.Close()
	testbed.Eventually(t, "the closed one to stop counting", func() bool { return add("192.0.2.2/32") == nil })
	if len(conns.byAddress) != 1 {
		t.Errorf("the addresses kept are %v", conns.byAddress)
	}
}
