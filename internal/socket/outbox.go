package socket

import (
	"bytes"
	"encoding/binary"
	"math"
	"net"
	"sync"
	"time"
)

// How many bytes may wait for a peer, beyond what the kernel holds for it.
const (
	maxBacklog   = 128 << 10 // past this the connection is dropped
	offerBacklog = 32 << 10  // past this it is spared what it can do without
)

// The first byte of a whole frame.
const textFrame, closeFrame, pingFrame = 0x81, 0x88, 0x89

// outbox never makes a sender wait, and keeps no sender's bytes past the call.
// What the kernel won't take at once is left to a passing goroutine.
type outbox struct {
	// Set once.
	conn  net.Conn
	raw   rawSocket
	owner *Conn

	// Guarded by mu.
	mu      sync.Mutex
	pending *bytes.Buffer
	state   []byte // held back while the peer is behind
	sending int    // bytes with the passing goroutine; 0 when there is none
	corked  bool
	ended   bool
	// overflowed is set when the peer is dropped for its backlog.
	overflowed bool

	drained sync.WaitGroup
}

// Send sends a message that must arrive.
func (o *outbox) Send(message []byte) {
	o.mu.Lock()
	defer o.unlock()
	o.releaseState()
	o.addText(message)
}

// Offer sends a message that a peer who is far behind can do without.
func (o *outbox) Offer(message []byte) {
	o.mu.Lock()
	defer o.unlock()
	if o.backlog() < offerBacklog {
		o.addText(message)
	}
}

// SendState sends a state. While the peer is behind, a newer one takes its place.
func (o *outbox) SendState(state []byte) {
	o.mu.Lock()
	defer o.unlock()
	if o.sending > 0 {
		o.state = append(o.state[:0], state...)
	} else {
		o.addText(state)
	}
}

// Cork gathers what is sent until Uncork, so that a reply and the state that
// goes with it cost one system call.
func (o *outbox) Cork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = true
}

// Uncork ends a Cork.
func (o *outbox) Uncork() {
	o.mu.Lock()
	defer o.unlock()
	o.corked = false
}

// control takes a whole frame. Nothing may follow one that closes.
func (o *outbox) control(frame []byte) {
	o.mu.Lock()
	defer o.unlock()
	if frame[0] == closeFrame {
		o.releaseState()
	}
	o.add(nil, frame)
	o.ended = o.ended || frame[0] == closeFrame
}

func (o *outbox) releaseState() {
	if o.state != nil {
		o.addText(o.state)
		o.state = nil
	}
}

// addText frames a message itself. A server's frame is just a length and the
// bytes, and the library's way there is through three locks and a buffer.
func (o *outbox) addText(message []byte) {
	header := append(make([]byte, 0, 10), textFrame)
	switch n := len(message); {
	case n < 126:
		header = append(header, byte(n))
	case n <= math.MaxUint16:
		header = binary.BigEndian.AppendUint16(append(header, 126), uint16(n))
	default:
		header = binary.BigEndian.AppendUint64(append(header, 127), uint64(n))
	}
	o.add(header, message)
}

func (o *outbox) add(header, payload []byte) {
	if o.backlog()-o.sending > maxBacklog {
		o.overflowed = true
		o.drop()
	}
	if o.ended {
		return
	}
	if o.pending == nil {
		o.pending = newBuffer()
	}
	o.pending.Write(header)
	o.pending.Write(payload)
}

// backlog counts the bytes that wait because the peer is slow.
func (o *outbox) backlog() int {
	if o.sending > 0 && o.pending != nil {
		return o.sending + o.pending.Len()
	}
	return o.sending
}

// unlock sends what is pending first, if it can.
func (o *outbox) unlock() {
	defer o.mu.Unlock()
	if o.corked || o.sending > 0 || o.pending == nil {
		return
	}
	buf := o.pending
	o.pending = nil
	buf.Next(o.raw.write(buf.Bytes()))
	o.sending = buf.Len()
	if o.sending == 0 {
		buffers.Put(buf)
		return
	}
	o.drained.Go(func() { o.drain(buf) })
}

func (o *outbox) drain(buf *bytes.Buffer) {
	for buf != nil {
		_, err := o.conn.Write(buf.Bytes())
		o.mu.Lock()
		o.releaseState()
		if err != nil {
			o.drop()
		}
		buf, o.pending, o.sending = o.pending, nil, 0
		if buf != nil {
			o.sending = buf.Len()
		}
		o.mu.Unlock()
	}
}

// drop gives up on the peer. The reader notices, and does the closing.
func (o *outbox) drop() {
	o.ended, o.pending = true, nil
	_ = o.conn.SetDeadline(time.Now())
	o.owner.wake()
}

// finish takes nothing more, and returns once what it has is sent or the connection's deadline has passed.
func (o *outbox) finish() {
	o.mu.Lock()
	o.ended, o.corked = true, false
	o.unlock()
	o.drained.Wait()
}
