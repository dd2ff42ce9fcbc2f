package client

import (
	"context"
	"slices"
	"sync"

	"github.com/parlor/parlor/protocol"
)

const maxUnread = 1024

var errNowhere = refusal("not_in_room", "the client is in neither a room nor the queue")

// news is what the server has said, for the client's callers to wait on.
type news[V, M any] struct {
	mu      sync.Mutex
	changed chan struct{} // closed and replaced with each change
	unread  []protocol.Message
	welcome protocol.Welcome
	state   *protocol.State[V, M] // of the room that the client is in
	nowhere error                 // why it has no place, or nil while it has
}

// Welcome gives the server's latest, which says who the player is. Keep its Token to be that player again.
func (c *Client[V, M]) Welcome() protocol.Welcome {
	c.news.mu.Lock()
	defer c.news.mu.Unlock()
	return c.news.welcome
}

// Next waits for the oldest unread message, which the caller must not change. A state replaces an unread one just
// before it of the same room and phase, and only the last 1,024 messages are kept. A [*protocol.Error] among them
// means that the client has lost its place or its tournament.
func (c *Client[V, M]) Next(ctx context.Context) (message protocol.Message, err error) {
	err = c.await(ctx, func(n *news[V, M]) bool {
		if len(n.unread) > 0 {
			message = n.unread[0]
			n.unread = slices.Delete(n.unread, 0, 1)
		}
		return message != nil
	})
	return message, err
}

// await calls found, with the lock held, after each change until it gives true.
func (c *Client[V, M]) await(ctx context.Context, found func(*news[V, M]) bool) error {
	for {
		ended := context.Cause(c.life)
		c.news.mu.Lock()
		isFound, changed := found(&c.news), c.news.changed
		c.news.mu.Unlock()
		if isFound {
			return nil
		} else if ended != nil {
			return ended
		}
		select {
		case <-changed:
		case <-c.life.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (n *news[V, M]) change(do func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	do()
	close(n.changed)
	n.changed = make(chan struct{})
}

func (n *news[V, M]) add(message protocol.Message) {
	n.change(func() {
		switch m := message.(type) {
		case *protocol.Welcome:
			n.welcome = *m
		case *protocol.State[V, M]:
			last := len(n.unread) - 1
			if last >= 0 && n.unread[last] == n.state && n.state.Room == m.Room && n.state.Phase == m.Phase {
				n.unread = n.unread[:last]
			}
			n.state, n.nowhere = m, nil
		}
		if n.unread = append(n.unread, message); len(n.unread) > maxUnread {
			n.unread = slices.Delete(n.unread, 0, 1)
		}
	})
}

// leftRoom notes that the client is in no room. With no reason, it is on its way to one.
func (n *news[V, M]) leftRoom(why error) { n.change(func() { n.state, n.nowhere = nil, why }) }

func (n *news[V, M]) latest() *protocol.State[V, M] {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.state
}
