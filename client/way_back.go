package client

import (
	"cmp"

	"github.com/parlor/parlor/protocol"
)

// wayBack is what a new socket must ask for again. A request with no type is none.
type wayBack struct {
	place, lobby, following protocol.Request

	moved bool // into another room, since the last request was sent
}

func (c *Client[V, M]) restore(s *socket) error {
	for _, request := range []*protocol.Request{&c.way.place, &c.way.lobby, &c.way.following} {
		if request.Type == "" {
			continue
		}
		answer, err := c.insist(s, &call{ctx: c.life, request: *request})
		if err != nil {
			return err
		}
		if answer.refusal != nil {
			if *request = (protocol.Request{}); request == &c.way.place {
				c.losePlace(answer.refusal)
			}
			c.news.add(answer.refusal)
		}
	}
	return nil
}

// heard notes where a message puts the client.
func (c *Client[V, M]) heard(message protocol.Message) {
	last := c.news.latest()
	switch m := message.(type) {
	case *protocol.Welcome:
		c.token = cmp.Or(m.Token, c.token)
	case *protocol.Renamed:
		c.name = "" // the server has stored the new name, and another device may change it again
	case *protocol.Erased:
		c.end(errErased)
	case *protocol.State[V, M]:
		c.way.moved = c.way.moved || last == nil || last.Room != m.Room
		if c.way.place = (protocol.Request{Type: "join", Room: m.Room}); m.You == nil {
			c.way.place.Type = "watch"
		}
	case *protocol.Tournament:
		c.way.following = protocol.Request{Type: "follow", Tournament: m.Tournament}
	case *protocol.Left:
		// After a quick match, the server puts whoever was ready back in the queue.
		if m.Reason == "no_show" && last != nil && last.Quick && last.You != nil && last.Seats[last.You.Seat].Ready {
			c.queued(queueFor(last))
		} else {
			c.losePlace(refusal("not_in_room", "put out of room "+m.Room+": "+m.Reason))
		}
	case *protocol.Error:
		switch m.Code {
		case "already_queued":
			c.losePlace(m)
		case "not_found":
			c.way.following = protocol.Request{}
		}
	}
}

// granted notes where a request has put the client. A room's first state may come before the ok, or after.
func (c *Client[V, M]) granted(request protocol.Request) {
	switch request.Type {
	case "lobby":
		if c.way.lobby = request; isOff(request) && !request.Places {
			c.way.lobby = protocol.Request{}
		}
	case "rename":
		c.listed = cmp.Or(request.Listed, c.listed)
	case "follow":
		if isOff(request) {
			c.way.following = protocol.Request{}
		}
	case "leave", "detach":
		c.losePlace(errNowhere)
	case "queue":
		if !c.way.moved {
			c.queued(request)
		}
	case "create":
		if !c.way.moved {
			c.losePlace(nil)
		}
	case "join", "watch":
		c.way.place = protocol.Request{Type: request.Type, Room: request.Room, Accept: request.Accept}
		c.news.change(func() { c.news.nowhere = nil })
	}
}

func (c *Client[V, M]) queued(request protocol.Request) {
	request.Replace = true
	c.way.place = request
	c.news.leftRoom(nil)
}

func (c *Client[V, M]) losePlace(why error) {
	c.way.place = protocol.Request{}
	c.news.leftRoom(why)
}

func queueFor[V, M any](s *protocol.State[V, M]) protocol.Request {
	request := protocol.Request{Type: "queue", Game: s.Game, Options: s.Options, Bank: s.Bank, Increment: s.Increment, Days: s.Days}
	if s.Bank == 0 && s.Days == 0 {
		request.Clock = &s.Clock
	}
	return request
}
