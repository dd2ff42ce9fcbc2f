package socket

import (
	"errors"
	"net"
	"time"
)

// maxUnframed allows for the largest message in fragments of one byte.
const maxUnframed = 64 << 10

var errEnded = errors.New("the connection ended")

// wire is the net.Conn that the WebSocket library is given.
type wire struct {
	// Set once.
	net.Conn
	outbox *outbox

	// Owned by the reader.
	unframed int // bytes since the last message, ping or pong
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	// After io.EOF the library would pass half a message on as whole.
	w.unframed += n
	if err != nil || w.unframed > maxUnframed {
		return n, errEnded
	}
	return n, nil
}

func (w *wire) Write(frame []byte) (int, error) {
	w.outbox.control(frame)
	return len(frame), nil
}

// Close only stops the reader, because the library calls it while its close
// frame may still be on the way.
func (w *wire) Close() error { return w.SetReadDeadline(time.Now()) }
