package testbed

import "maps"

// Create makes a room and gives its code; more holds the request's other fields.
func (c *Client) Create(game string, more ...Fields) string {
	c.t.Helper()
	var earlier string
	if states := c.States(); len(states) > 0 {
		earlier = states[len(states)-1].Room
	}
	c.Send("create", withGame(game, more)).WantOK()
	return c.Await("the new room", func(s State) bool { return s.Room != earlier }).Room
}

// Queue asks for a quick match; more holds the request's other fields.
func (c *Client) Queue(game string, more ...Fields) Reply {
	c.t.Helper()
	return c.Send("queue", withGame(game, more))
}

func withGame(game string, more []Fields) Fields {
	fields := Fields{"game": game}
	for _, each := range more {
		maps.Copy(fields, each)
	}
	return fields
}

// Join asks for a seat.
func (c *Client) Join(room string) Reply {
	c.t.Helper()
	return c.Send("join", Fields{"room": room})
}

// Watch asks to spectate.
func (c *Client) Watch(room string) Reply {
	c.t.Helper()
	return c.Send("watch", Fields{"room": room})
}

// Ready agrees to start, with no salt.
func (c *Client) Ready() Reply {
	c.t.Helper()
	return c.Send("ready", nil)
}

// Move makes the seat's move number n.
func (c *Client) Move(n int, move any) Reply {
	c.t.Helper()
	return c.Send("move", Fields{"n": n, "move": move})
}

// Resign loses the running match.
func (c *Client) Resign() Reply {
	c.t.Helper()
	return c.Send("resign", nil)
}

// Leave gives up the queue or the seat.
func (c *Client) Leave() Reply {
	c.t.Helper()
	return c.Send("leave", nil)
}

// Chat says something to the room.
func (c *Client) Chat(text string) Reply {
	c.t.Helper()
	return c.Send("chat", Fields{"text": text})
}

// StartMatch has each player say ready, and returns once all see the match running.
func StartMatch(players ...*Client) {
	players[0].t.Helper()
	for _, player := range players {
		player.Ready().WantOK()
	}
	for _, player := range players {
		player.Await("the match to start", State.Playing)
	}
}
