package socket

import (
	"bytes"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

const (
	// closeGrace is how long a peer has to take the last bytes and hang up.
	closeGrace = time.Second
	// maxUnframed allows for the largest message in fragments of one byte.
	maxUnframed = 64 << 10
)

var errEnded = errors.New("the connection ended")

// wire is the net.Conn under the WebSocket library. Its Write never blocks:
// what the kernel won't take at once is left to a passing goroutine.
type wire struct {
	// Set once.
	net.Conn
	caughtUp func() // called when a backlog has cleared

	// Owned by the reader.
	unframed int // bytes since the last message, ping or pong

	// Guarded by mu.
	mu      sync.Mutex
	eager   eagerWriter
	corks   int
	pending *bytes.Buffer
	sending int // bytes with the passing goroutine; 0 when there is none
	ended   bool

	drained sync.WaitGroup
}

func (w *wire) attach(conn net.Conn) {
	w.Conn = conn
	w.eager.attach(conn)
	_ = conn.SetDeadline(time.Time{})
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	// After io.EOF the library would pass half a message on as whole.
	if w.unframed += n; err != nil || w.unframed > maxUnframed {
		return n, errEnded
	}
	return n, nil
}

func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending != nil && w.sending > 0 && w.pending.Len() > maxBacklog {
		w.drop()
	}
	if w.ended {
		return 0, errEnded
	}
	if w.pending == nil {
		w.pending = buffers.Get().(*bytes.Buffer)
		w.pending.Reset()
	}
	w.pending.Write(p)
	w.flush()
	return len(p), nil
}

func (w *wire) cork() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.corks++
}

func (w *wire) uncork() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.corks--
	w.flush()
}

// backlog counts the bytes that wait because the peer is slow.
func (w *wire) backlog() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.sending > 0 && w.pending != nil {
		return w.sending + w.pending.Len()
	}
	return w.sending
}

func (w *wire) flush() {
	if w.corks > 0 || w.sending > 0 || w.pending == nil || w.ended {
		return
	}
	buf := w.pending
	w.pending = nil
	buf.Next(w.eager.write(buf.Bytes()))
	if w.sending = buf.Len(); w.sending == 0 {
		buffers.Put(buf)
		return
	}
	w.drained.Go(func() { w.drain(buf) })
}

func (w *wire) drain(buf *bytes.Buffer) {
	for buf != nil {
		_, err := w.Conn.Write(buf.Bytes())
		w.mu.Lock()
		if err != nil {
			w.drop()
		}
		if buf, w.pending, w.sending = w.pending, nil, 0; buf != nil {
			w.sending = buf.Len()
		}
		w.mu.Unlock()
	}
	w.caughtUp()
}

// drop gives up on the peer. The reader notices, and does the closing.
func (w *wire) drop() {
	w.ended, w.pending = true, nil
	_ = w.SetDeadline(time.Now())
}

func (w *wire) stopReading() { _ = w.SetReadDeadline(time.Now()) }

// Close is for the library, which calls it while its close frame may still be
// on the way. It is linger that closes the connection.
func (w *wire) Close() error {
	w.stopReading()
	return nil
}

// linger sends what is left and reads to the end: closing with unread input
// would reset the connection, and the peer might never see the close frame.
func (w *wire) linger() {
	w.mu.Lock()
	w.ended = true
	w.mu.Unlock()
	_ = w.SetDeadline(time.Now().Add(closeGrace))
	w.drained.Wait()
	if conn, ok := w.Conn.(interface{ CloseWrite() error }); ok && conn.CloseWrite() == nil {
		_, _ = io.CopyN(io.Discard, w.Conn, 16<<20)
	}
	_ = w.Conn.Close()
}
