package rooms

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/rooms/internal/table"
)

// errUndecided holds a request that came after the deadline, until it is known whether that was a timeout or an outage.
var errUndecided = errors.New("the clock has run down, and not every node has been heard from")

// caller is one connection's request in a room. It implements [protocol.Room].
type caller struct {
	*room
	visit   *Visit
	arrived time.Time
}

func (c *caller) Move(q *protocol.Request) error {
	return c.asSeat(func(seat int) (*table.Event, error) { return c.table.Move(seat, q.N, q.Move) })
}

func (c *caller) Resign(*protocol.Request) error { return c.asSeat(c.table.Resign) }

func (c *caller) Fill(*protocol.Request) error {
	return c.asSeat(func(int) (*table.Event, error) { return c.table.Fill() })
}

func (c *caller) Vacate(q *protocol.Request) error {
	return c.asSeat(func(int) (*table.Event, error) { return c.table.Vacate(q.Seat, c.offlineFor) })
}

func (c *caller) Ready(q *protocol.Request) error {
	return c.asSeat(func(seat int) (*table.Event, error) {
		ready, err := c.table.Ready(seat, q.Salt, q.Commit)
		if ready == nil {
			return nil, err
		}
		if start := c.start(ready); start != nil {
			return start, nil
		}
		return ready, nil
	})
}

// Leave gives up the seat. A connection that only watches keeps its player's.
func (c *caller) Leave(*protocol.Request) error {
	v := c.visit
	if !v.watching {
		v.leaving = true
		err := c.asSeat(c.table.Leave)
		if v.leaving = false; err != nil {
			return err
		}
		_ = c.house.store.ForgetSeat(v.player.ID, c.code, 0) // a note left behind is filtered on reading
	}
	v.mute()
	c.depart(v)
	return nil
}

// asSeat stores what decide gives for the caller's seat.
func (c *caller) asSeat(decide func(seat int) (*table.Event, error)) error {
	if c.visit.watching {
		return errNotSeated
	}
	if c.late() {
		c.journal.ReadAgain()
		if err := c.advance(); err != nil {
			return err
		}
	}
	return c.change(c.arrived, func() (*table.Event, error) {
		switch seat := c.table.SeatOf(c.visit.player.ID); {
		case seat < 0 || c.table.Closed() != "": // as catching up has just shown
			return nil, errNotInRoom
		case c.late():
			return nil, errUndecided
		default:
			return decide(seat)
		}
	})
}

func (c *caller) late() bool {
	return c.table.Phase() == table.Playing && c.table.Overdue(c.journal.Time(c.arrived))
}
