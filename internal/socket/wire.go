package socket

import (
	"errors"
	"net"
	"time"
)

// maxUnframed allows for the largest message in fragments of one byte.
const maxUnframed = 64 << 10

// pauseFrame is an empty message. The library returns from a read only with a message, so it is given this one when there is no input.
const pauseFrame = "\x81\x80\x00\x00\x00\x00"

var errEnded = errors.New("the connection ended")

// wire is the net.Conn that the WebSocket library is given.
type wire struct {
	// Set once.
	net.Conn
	outbox *outbox

	// Owned by the reader.
	unframed int  // bytes since the last message, ping or pong
	drained  bool // the last read took all that the kernel had
	mayPause bool // the next read is of the start of a frame, and need not wait for it
	paused   bool // the library has been given pauseFrame
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.read(p)
	w.drained = n < len(p)
	// After io.EOF the library would pass half a message on as whole.
	w.unframed += n
	if err != nil || w.unframed > maxUnframed {
		return n, errEnded
	}
	return n, nil
}

func (w *wire) read(p []byte) (int, error) {
	if w.mayPause {
		w.mayPause = false
		switch n, empty := w.outbox.raw.read(p); {
		case n > 0:
			return n, nil
		case empty:
			w.paused = true
			return copy(p, pauseFrame), nil
		}
	}
	return w.Conn.Read(p)
}

func (w *wire) Write(frame []byte) (int, error) {
	w.outbox.control(frame)
	return len(frame), nil
}

// Close only stops the reader, because the library calls it while its close
// frame may still be on the way.
func (w *wire) Close() error { return w.SetReadDeadline(time.Now()) }
