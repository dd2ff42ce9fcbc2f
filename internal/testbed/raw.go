package testbed

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net"
	"net/http"
	"time"
)

// RawSocket makes a WebSocket handshake and gives the bare connection, for a
// test to send what a library never would. The caller must close it.
func (n *Node) RawSocket() (net.Conn, error) {
	conn, err := net.DialTimeout("tcp", n.Addr, Patience)
	if err != nil {
		return nil, err
	}
	conn.SetDeadline(time.Now().Add(Patience))
	defer conn.SetDeadline(time.Time{})
	fmt.Fprintf(conn, "GET /ws HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", n.Addr)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		conn.Close()
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusSwitchingProtocols {
		conn.Close()
		return nil, RefusedError(response.StatusCode)
	}
	return conn, nil
}

// TextFrame is a client's frame of under 64 KiB, masked with zeros.
func TextFrame(text string) []byte {
	const finalText, masked, twoByteLength = 0x81, 0x80, 126
	frame := []byte{finalText, masked | byte(min(len(text), twoByteLength))}
	if len(text) >= twoByteLength {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(text)))
	}
	return append(append(frame, 0, 0, 0, 0), text...)
}
