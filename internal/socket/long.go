package socket

import (
	"bytes"
	"io"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/timing"
)

// longTimeout is how long the rest of a long message may take, since it holds one of a few places meanwhile.
var longTimeout = timing.Settable("long", 30*time.Second)

// readLong reads the rest of a message whose start is over [protocol.MaxMessage], and gives all of it.
func (c *Conn) readLong(start []byte, rest io.Reader) ([]byte, error) {
	release, err := c.handler.Long()
	if err != nil {
		c.exceeded = err
		c.Close(protocol.CloseFull, "too many long messages are arriving; try again")
		return nil, err
	}
	defer release()
	timer := time.AfterFunc(longTimeout, func() { c.Close(protocol.ClosePolicy, "a long message took too long") })
	defer timer.Stop()

	// The buffer is not a pooled one, which a peer that stalls in a short message could then hold on to.
	whole := bytes.NewBuffer(make([]byte, 0, protocol.MaxLongMessage+2*bytes.MinRead))
	whole.Write(start)
	if _, err := whole.ReadFrom(rest); err != nil {
		return nil, err
	}
	if !protocol.MayBeLong(whole.Bytes()) {
		c.Close(int(websocket.StatusMessageTooBig), "only create, organize and amend may have more than 8 KiB")
		return nil, websocket.ErrMessageTooBig
	}
	return whole.Bytes(), nil
}
