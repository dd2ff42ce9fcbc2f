package client

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/dial"
	"github.com/parlor/parlor/protocol"
)

// stallsBeforeReconnect is how often a request is put off before a new socket is tried, which may reach a node that is well.
const stallsBeforeReconnect = 3

// call is a request on its way. They go one at a time, so one that is repeated never overtakes another.
type call struct {
	ctx     context.Context
	request protocol.Request
	answer  chan reply // nil for one that puts a new socket back where the last one was
	sent    int        // how many times
}

// keep serves one socket after another until the client ends. A ban closes a socket with 1008, but so do
// causes that pass, so it is the next hello that tells.
func (c *Client[V, M]) keep(s *socket) {
	defer close(c.stopped)
	for {
		err := c.serve(s)
		s.close()
		if c.current != nil && c.current.sent > 0 && !isRepeatable(c.current.request) {
			c.finish(reply{refusal: refusal("unavailable", "the connection dropped before the reply, so the request may have counted")})
		}
		for err != nil {
			if c.life.Err() == nil && c.cfg.OnRetry != nil {
				c.cfg.OnRetry(err)
			}
			if c.backOff() != nil {
				return
			}
			s, err = c.connect(c.life)
		}
	}
}

// serve makes requests until the socket fails, and says why it did.
func (c *Client[V, M]) serve(s *socket) (err error) {
	if err = c.restore(s); err == nil {
		c.posts.repeatOn(s.ws)
	}
	for err == nil {
		if c.current == nil {
			c.failures = 0
			c.current, err = c.idle(s)
			continue
		}
		var answer reply
		if answer, err = c.insist(s, c.current); err == nil {
			c.finish(answer)
		}
	}
	return err
}

func (c *Client[V, M]) finish(answer reply) {
	if c.current.ctx.Err() == nil {
		c.current.answer <- answer
	}
	c.current = nil
}

// insist sends a request until it has an answer that stands, or its caller has gone.
func (c *Client[V, M]) insist(s *socket, p *call) (reply, error) {
	for p.ctx.Err() == nil {
		// The socket that asked first may still hold the place.
		p.request.Replace = p.request.Replace || p.sent > 0 && p.request.Type == "queue"
		p.sent++
		c.way.moved = false
		answer, err := c.ask(c.life, s, p.request)
		switch {
		case err != nil:
			return answer, err
		case answer.refusal == nil:
			c.granted(p.request)
			return answer, nil
		case p.sent > 1 && slices.Contains(alreadyCounted[p.request.Type], answer.refusal.Code):
			return reply{OK: protocol.OK{Type: "ok"}}, nil
		case !worthRepeating(p, answer.refusal, c.news.latest()):
			return answer, nil
		case p.sent%stallsBeforeReconnect == 0:
			return answer, answer.refusal
		}
		if err := c.backOff(); err != nil {
			return answer, err
		}
	}
	return reply{}, nil
}

func (c *Client[V, M]) backOff() error {
	c.failures++
	return dial.BackOff(c.life, c.failures-1, c.cfg.Patience*2/5)
}
