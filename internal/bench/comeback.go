package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/dial"
)

// comeBackWithin is how long a server has to restart.
var comeBackWithin = time.Minute

// comeBack returns to the room on a new connection, and gives what is to be seen there.
func (c *parlorClient) comeBack() (Sight, error) {
	c.conn.Load().Close()
	ctx, cancel := context.WithTimeout(c.life, comeBackWithin)
	defer cancel()
	err := ErrDropped
	for failures := 0; dial.BackOff(ctx, failures) == nil; failures++ {
		var state []byte
		if state, err = c.tryToComeBack(ctx); err == nil {
			c.dropped, c.saidReady = false, gjson.GetBytes(state, fmt.Sprintf("seats.%d.ready", c.seat)).Bool()
			return c.see(state), nil
		}
		if refusal, refused := errors.AsType[*RefusalError](err); refused && refusal.Code != "unavailable" && !isLimit(err) {
			break
		}
	}
	return Sight{}, errors.New("could not come back: " + err.Error()) // unwrapped, or a refusal would pass for one that leaves the connection open
}

// tryToComeBack sends the last move again if the room still waits for it.
func (c *parlorClient) tryToComeBack(ctx context.Context) (state []byte, err error) {
	conn, err := c.knock(ctx)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, conn.Close)()
	if state, err = c.nextState(conn); err != nil {
		conn.Close()
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.Store(conn)
	if c.lastRequest == roll(int(gjson.GetBytes(state, "you.n").Int())) {
		_ = conn.WriteText(c.lastRequest)
	}
	return state, nil
}
