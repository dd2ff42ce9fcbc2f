package socket

import (
	"bytes"
	"errors"
	"sync"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newBuffer() *bytes.Buffer {
	buf := buffers.Get().(*bytes.Buffer)
	buf.Reset()
	return buf
}

// The states of a connection's reader.
const (
	reading = iota // a goroutine reads, or is about to
	woken          // and there may be input that it has not seen
	parked         // there is no goroutine
)

// Serve starts to read, and returns. The connection is then the handler's until its Ended.
func (c *Conn) Serve(readers *Readers, handler Handler) {
	c.readers, c.handler, c.resume = readers, handler, c.readOn
	c.heartbeat.start(c)
	c.polled = readers.watch(c)
	go c.readOn() // a fresh goroutine, in case it stays: the HTTP handler's has a large stack
}

// wake has the reader look at the socket again.
func (c *Conn) wake() {
	for {
		switch state := c.state.Load(); {
		case state == woken, state == reading && c.state.CompareAndSwap(reading, woken):
			return
		case state == parked && c.state.CompareAndSwap(parked, reading):
			c.readers.crew.Go(c.resume)
			return
		}
	}
}

// readOn reads until the connection ends or, if it is polled, until there is no more input.
func (c *Conn) readOn() {
	if c.frames == nil {
		c.frames = c.readers.lend(c)
	}
	for !c.Closing() {
		work, err := c.read()
		if err != nil {
			c.Close(0, "")
		}
		if c.park() { // the connection is now another goroutine's to read, so this one can do the work
			if work != nil {
				work()
			}
			return
		}
		if work != nil {
			c.readers.crew.Go(work)
		}
	}
	c.handler.Closed()
	c.hangUp()
	c.handler.Ended()
}

// park gives up the goroutine and the frameReader, unless there may be more to read.
func (c *Conn) park() bool {
	f := c.frames
	if !c.polled || !f.drained || f.buffered.Buffered() > 0 || c.peerEnded.Load() || c.Closing() {
		return false
	}
	c.frames = nil
	if c.state.CompareAndSwap(reading, parked) {
		c.readers.takeBack(f)
		return true
	}
	c.frames = f
	c.state.Store(reading)
	return false
}

// read takes one message, or a pause in the input. It gives the work that the handler has left of it.
func (c *Conn) read() (work func(), err error) {
	f := c.frames
	kind, data, buf, err := f.next()
	if buf != nil {
		defer buffers.Put(buf)
	}
	switch {
	case errors.Is(err, websocket.ErrMessageTooBig):
		c.exceeded = errTooBig
	case f.unframed > maxUnframed:
		c.exceeded = errUnframed
	case err != nil:
	case f.paused:
		f.paused = false
	case kind != websocket.MessageText:
		c.Close(protocol.CloseBinary, "only text frames are accepted")
	case !utf8.Valid(data):
		c.Close(protocol.CloseNotUTF8, "the text is not UTF-8")
	default:
		work = c.handler.Message(data)
	}
	return work, err
}
