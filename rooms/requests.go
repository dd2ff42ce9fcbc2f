package rooms

import (
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// errUndecided holds a request until the other nodes have been heard from. They must say whether a
// deadline that has passed was a timeout or an outage, or whether a player to be barred has been in the room.
var errUndecided = errors.New("not every node has been heard from")

// caller is one connection's request in a room. It implements [protocol.Room].
type caller struct {
	*room
	visit   *Visit
	request *protocol.Request
	arrived time.Time
	speaker *protocol.Player // of a chat line
	// beforeAnswer, if set, is a wait that holds up the answer but not the room.
	beforeAnswer func()
}

func (c *caller) Move(q *protocol.Request) error {
	return c.asSeat(func(seat int) (*table.Event, error) { return c.table.Move(seat, q.N, q.Move, c.roundTrip()) })
}

func (c *caller) Resign(*protocol.Request) error { return c.asSeat(c.table.Resign) }

func (c *caller) Back(*protocol.Request) error { return c.asSeat(c.table.Back) }

func (c *caller) Offer(q *protocol.Request) error {
	return c.asSeat(func(seat int) (*table.Event, error) { return c.table.Offer(seat, q.N, games.Offer(q.Offer), q.On) })
}

func (c *caller) Fill(*protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) { return c.table.Fill(who, c.absences()) })
}

func (c *caller) Vacate(q *protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) { return c.table.Vacate(who, q.Seat, c.absences()) })
}

func (c *caller) Arrange(q *protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) { return c.table.OrderSeats(who, q.Layout, c.absences()) })
}

func (c *caller) Settle(q *protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) { return c.table.ChangeSettings(who, q.Chat, q.Locked) })
}

func (c *caller) Remove(q *protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) {
		if q.Keep {
			return c.table.StandIn(who, q.Player, c.absences())
		}
		if q.Bar && c.table.IsHost(who.ID) {
			visited, err := c.viewers.hasVisited(q.Player, &c.table, c.arrived)
			if !visited {
				return nil, err
			}
		}
		// Another node may have spectators that it has not counted yet, and a host's remove must reach them.
		mayWatch := c.viewers.mayWatch(q.Player) || c.table.IsHost(who.ID) && c.viewers.shared()
		return c.table.Remove(who, q.Player, q.Bar, mayWatch, c.absences())
	})
}

func (c *caller) Ready(q *protocol.Request) error {
	countStart := sync.OnceValue(c.countStart) // a request may be decided several times
	return c.asSeat(func(seat int) (*table.Event, error) {
		ready, err := c.table.Ready(seat, q.Salt, q.Commit)
		q.SaltUnused = (ready == nil || c.table.Phase() == table.Playing) && c.table.Seats[seat].Salt != q.Salt
		if ready == nil || c.table.StartsByItself() { // which keeps its own pace
			return ready, err
		}
		if err := countStart(); err != nil {
			return nil, err
		}
		if start := c.start(ready); start != nil {
			return start, nil
		}
		return ready, nil
	})
}

// countStart counts the caller's part in starting a match against their limits, or refuses it.
func (c *caller) countStart() error {
	if err := c.visit.guest.CountStart(); err != nil {
		return err
	}
	return c.visit.guest.CountText(c.table.TextShare())
}

func (c *caller) Begin(*protocol.Request) error {
	countStart := sync.OnceValue(c.countStart)
	return c.as(func(who table.Asker) (*table.Event, error) {
		start, err := c.table.Begin(who, c.viewers.online, c.absences())
		if start == nil {
			return nil, err
		}
		if err := countStart(); err != nil {
			return nil, err
		}
		return start, nil
	})
}

func (c *caller) Pause(q *protocol.Request) error {
	return c.asSeat(func(seat int) (*table.Event, error) { return c.table.SitOut(seat, q.On) })
}

// Chat holds up only a room that is behind. Its ok waits until the line is with the
// other nodes, so that it is a past one for whoever comes after that.
func (c *caller) Chat(q *protocol.Request) error {
	if err := c.journal.CatchUp(); err != nil {
		return err
	}
	if c.table.StoresChat() {
		return c.change(c.arrived, func() (*table.Event, error) { return c.storedLine(q.Text) })
	}
	line, err := c.newLine(q.Text)
	if err == nil {
		c.beforeAnswer = c.chat.say(c.visit, line, &c.table)
	}
	return err
}

func (c *caller) newLine(text string) (table.ChatLine, error) {
	if err := protocol.CheckChat(protocol.StricterChat(c.table.Chat, *c.house.chatLimit.Load()), text); err != nil {
		return table.ChatLine{}, err
	}
	seat := -1
	if !c.visit.watching {
		seat = c.table.SeatOf(c.visit.player.ID)
	}
	return c.chat.newLine(*c.speaker, seat, text, c.journal.Now(), &c.table), nil
}

func (c *caller) storedLine(text string) (*table.Event, error) {
	if !c.visit.inside || c.table.Closed() != "" { // as catching up has just shown
		return nil, errNotInRoom
	}
	line, err := c.newLine(text)
	if err == nil {
		err = c.notes.addNamed(&c.table, line.From)
	}
	if err != nil {
		return nil, err
	}
	return table.Say(line), nil
}

func (c *caller) Listen(q *protocol.Request) error {
	return c.as(func(who table.Asker) (*table.Event, error) {
		if q.On && !c.table.IsHost(who.ID) {
			return nil, table.ErrHostsOnly
		}
		c.chat.listen(c.visit, q.On)
		return nil, nil
	})
}

// Leave gives up the seat. A connection that only watches keeps its player's.
func (c *caller) Leave(*protocol.Request) error {
	v := c.visit
	if !v.watching || c.table.IsHost(v.player.ID) || c.table.IsAdmitted(v.player.ID) {
		v.leaving = true
		err := c.as(c.table.Leave)
		v.leaving = false
		if err != nil {
			return err
		}
	}
	v.mute()
	c.depart(v)
	return nil
}

// asSeat is as for a request that needs a seat.
func (c *caller) asSeat(decide func(seat int) (*table.Event, error)) error {
	if c.visit.watching {
		return table.ErrNotSeated
	}
	return c.as(func(who table.Asker) (*table.Event, error) { return decide(who.Seat) })
}

// as stores what decide gives for the caller.
func (c *caller) as(decide func(table.Asker) (*table.Event, error)) error {
	v := c.visit
	if v.watching && !c.table.IsHost(v.player.ID) && !c.journal.Behind() {
		if e, err := decide(table.Asker{ID: v.player.ID, Seat: -1}); e == nil { // a spectator is not worth a read of the store
			return err
		}
	}
	if c.late() {
		c.journal.ReadAgain()
		if err := c.Advance(); err != nil {
			return err
		}
	}
	return c.change(c.arrived, func() (*table.Event, error) {
		who := table.Asker{ID: v.player.ID, Seat: -1}
		if !v.watching {
			who.Seat = c.table.SeatOf(who.ID)
		}
		switch {
		case !v.inside || !v.watching && who.Seat < 0 || c.table.Closed() != "": // as catching up has just shown
			return nil, errNotInRoom
		case c.late():
			return nil, errUndecided
		}
		return decide(who)
	})
}

// late is true while the clock must be seen to first: it had run down, or an outage is to be made good.
func (c *caller) late() bool {
	t := &c.table
	return t.Phase() == table.Playing && (t.TooLate(c.journal.Time(c.arrived), c.roundTrip()) || t.Bank > 0 && t.Interrupted(c.service))
}

func (c *caller) roundTrip() time.Duration { return c.visit.roundTrip(&c.table) }
