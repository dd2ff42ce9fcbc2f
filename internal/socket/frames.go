package socket

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	// Most requests are short, and the library writes only control frames, each of which must fit whole.
	readBuffer, writeBuffer = 256, 128
	// maxUnframed allows for a short message in fragments of one byte, and a long one in fragments of eight.
	maxUnframed = 128 << 10
	// pauseFrame is an empty message. The library returns from a read only with a message, so it is given this one when there is no input.
	pauseFrame = "\x81\x80\x00\x00\x00\x00"
)

var errEnded = errors.New("the connection ended")

// frameReader is the WebSocket library's connection, and the [net.Conn] that it is given. Between two
// messages it holds nothing of its peer's, so a connection that parks leaves it for another to use.
type frameReader struct {
	// Set once.
	ws       *websocket.Conn
	buffered *bufio.Reader // the library's

	// These are the connection that it reads for, and nil while it is spare.
	net.Conn
	c *Conn

	short     io.LimitedReader // of the message, and kept here to spare an allocation
	unframed  int              // bytes since the last message, ping or pong
	inMessage bool
	drained   bool // the last read took all that the kernel had
	mayPause  bool // the next read is of the start of a frame, and need not wait for it
	paused    bool // the library has been given pauseFrame
}

// accept has the library answer a handshake. The writer's Hijack must call handOver.
func (f *frameReader) accept(w http.ResponseWriter, r *http.Request) (err error) {
	control := func(context.Context, []byte) bool {
		f.unframed = 0
		f.betweenFrames()
		return f.c.handler.Control()
	}
	f.ws, err = websocket.Accept(w, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived:     control,
		OnPongReceived: func(ctx context.Context, data []byte) {
			f.c.heartbeat.heard(data)
			control(ctx, data)
		},
	})
	if err == nil {
		f.ws.SetReadLimit(protocol.MaxLongMessage)
	}
	return err
}

// handOver gives the library small buffers in place of net/http's. Early is what came with the handshake.
func (f *frameReader) handOver(early []byte) (net.Conn, *bufio.ReadWriter, error) {
	f.buffered = bufio.NewReaderSize(bytes.NewReader(early), max(readBuffer, len(early)))
	_, _ = f.buffered.Peek(len(early)) // the library keeps only what is buffered, and then reads from the connection
	return f, bufio.NewReadWriter(f.buffered, bufio.NewWriterSize(f, writeBuffer)), nil
}

// newFrameReader makes a spare one. The library makes a connection only for a handshake, so it is given one from nobody.
func newFrameReader() *frameReader {
	f := &frameReader{}
	_ = f.accept(nobody{f, http.Header{}}, &http.Request{Method: http.MethodGet, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
	}})
	return f
}

// nobody is the [http.ResponseWriter] of that handshake.
type nobody struct {
	f      *frameReader
	header http.Header
}

func (n nobody) Header() http.Header                          { return n.header }
func (nobody) Write(p []byte) (int, error)                    { return len(p), nil }
func (nobody) WriteHeader(int)                                {}
func (n nobody) Hijack() (net.Conn, *bufio.ReadWriter, error) { return n.f.handOver(nil) }

// betweenFrames lets the next read of a polled socket find nothing, if no part of a frame or a message has come.
func (f *frameReader) betweenFrames() {
	f.mayPause = f.c.polled && !f.inMessage && f.buffered.Buffered() == 0
}

// next reads a message. It takes a buffer only once one has begun, since it may wait long for that.
// The buffer is to be put back once the data has been used.
func (f *frameReader) next() (kind websocket.MessageType, data []byte, buf *bytes.Buffer, err error) {
	f.betweenFrames()
	kind, message, err := f.ws.Reader(context.Background())
	if err != nil {
		return 0, nil, nil, err
	}
	buf = newBuffer()
	f.inMessage, f.mayPause = true, false
	f.short = io.LimitedReader{R: message, N: protocol.MaxMessage + 1}
	_, err = buf.ReadFrom(&f.short)
	if data = buf.Bytes(); err == nil && len(data) > protocol.MaxMessage {
		data, err = f.c.readLong(data, message)
	}
	if err == nil {
		f.inMessage, f.unframed = false, 0
	}
	return kind, data, buf, err
}

func (f *frameReader) Read(p []byte) (int, error) {
	n, err := f.read(p)
	f.drained = n < len(p)
	f.unframed += n
	if err != nil || f.unframed > maxUnframed { // after io.EOF the library would pass half a message on as whole
		return n, errEnded
	}
	return n, nil
}

func (f *frameReader) read(p []byte) (int, error) {
	if f.mayPause {
		f.mayPause = false
		switch n, empty := f.c.raw.read(p); {
		case n > 0:
			return n, nil
		case empty:
			f.paused = true
			return copy(p, pauseFrame), nil
		}
	}
	return f.Conn.Read(p)
}

func (f *frameReader) Write(frame []byte) (int, error) {
	f.c.control(frame)
	return len(frame), nil
}

// Close only stops the reading, because the library calls it while its close frame may still be on the way.
func (f *frameReader) Close() error {
	if f.Conn == nil {
		return nil
	}
	return f.SetReadDeadline(time.Now())
}
