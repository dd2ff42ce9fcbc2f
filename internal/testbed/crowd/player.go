package crowd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

const (
	// A player pings after this much quiet, as the browser does.
	quiet = 2 * time.Second
	// A node that takes longer than this over a reply is given up for another.
	replyLimit = 4 * time.Second
	retryPause = 50 * time.Millisecond
)

var (
	errUnavailable = errors.New("unavailable")
	errBroken      = errors.New("the server broke the protocol")
)

// player is a well-made client: it reconnects, and sends again what is in
// doubt. It never leaves a node that answers, so a lost update stalls its table.
type player struct {
	table *table
	name  string
	entry string // join or watch

	node        int
	token, room string
	conn        *testbed.Conn
	latest      testbed.State
}

// persist runs task on one connection after another, and reports whether it succeeded.
func (p *player) persist(ctx context.Context, task func(context.Context) error) bool {
	for {
		err := p.connected(ctx, task)
		switch {
		case err == nil:
			return true
		case errors.Is(err, errBroken):
			p.table.crowd.ledger.problem("%s in room %s: %v", p.name, p.room, err)
			p.table.crowd.cancel()
			return false
		case ctx.Err() != nil:
			p.table.crowd.ledger.problem("%s in room %s was stuck on node %d at %s", p.name, p.room, p.node, p.latest.Raw)
			return false
		}
		p.node = (p.node + 1) % len(p.table.crowd.config.Sites)
		pause(ctx, retryPause)
	}
}

func (p *player) connected(ctx context.Context, task func(context.Context) error) (err error) {
	dialing, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel()
	if p.conn, err = p.table.crowd.config.Sites[p.node].Connect(dialing); err != nil {
		return err
	}
	defer func() {
		p.conn.Close()
		for _, state := range p.conn.States() {
			if state.Room == p.latest.Room && state.Seq < p.latest.Seq {
				err = fmt.Errorf("%w: seq fell from %d in %s", errBroken, p.latest.Seq, state.Raw)
			}
			p.latest = state
			p.table.crowd.ledger.shown(state)
		}
	}()

	hello := testbed.Fields{"name": p.name}
	if p.token != "" {
		hello["token"] = p.token
	}
	welcome, err := p.insist(ctx, "hello", hello, "welcome")
	if err != nil {
		return err
	}
	p.token = welcome.Get("token").Str
	return task(ctx)
}

func (p *player) create(ctx context.Context) error {
	// After unavailable a room may exist that no one will use, so this takes a new connection.
	if _, err := p.request(ctx, "create", p.table.pickGame(), "ok"); err != nil {
		return err
	}
	state, err := p.await(ctx, func(testbed.State) bool { return true })
	p.room = state.Room
	return err
}

func (p *player) play(ctx context.Context) error {
	_, err := p.insist(ctx, p.entry, testbed.Fields{"room": p.room}, "ok")
	movedAt, readyFor := -1, ""
	for err == nil {
		var state testbed.State
		state, err = p.await(ctx, func(s testbed.State) bool {
			return s.MyTurn() && s.You.N > movedAt || !s.Playing() && s.Commit != readyFor
		})
		switch {
		case err != nil:
		case state.Playing():
			movedAt, err = state.You.N, p.move(ctx, state)
		case !p.table.goesOn(state):
			return nil
		case state.You == nil:
			readyFor = state.Commit
		default:
			readyFor = state.Commit
			_, err = p.insist(ctx, "ready", testbed.Fields{"commit": state.Commit, "salt": p.name}, "ok", "wrong_phase")
		}
	}
	return err
}

func (p *player) move(ctx context.Context, state testbed.State) error {
	ledger := p.table.crowd.ledger
	pause(ctx, time.Duration(p.table.intN(int(p.table.crowd.config.Think))))
	choices := state.You.Moves
	if state.Game == "chess" {
		choices = BookMoves(state)
	}
	if len(choices) == 0 {
		return fmt.Errorf("%w: no one has played the moves of %s", errBroken, state.Raw)
	}
	move := choices[p.table.intN(len(choices))]
	sent := time.Now()
	ledger.sent(state, move)
	ledger.plays(p.token, state.Match)
	reply, err := p.insist(ctx, "move", testbed.Fields{"n": state.You.N, "move": move}, "ok", "stale_move")
	if reply.Type == "ok" {
		ledger.accepted(state, move)
		p.table.moved(sent)
	}
	return err
}

func (p *player) await(ctx context.Context, holds func(testbed.State) bool) (testbed.State, error) {
	for {
		waiting, cancel := context.WithTimeout(ctx, quiet)
		state, err := p.conn.StateWhere(waiting, holds)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return state, err
		}
		if left := p.conn.Unread("left"); len(left) > 0 {
			return state, fmt.Errorf("%w: %s", errBroken, left[0].Raw)
		}
		if _, err := p.request(ctx, "ping", nil, "pong"); err != nil {
			return state, err
		}
	}
}

// insist repeats a request while the store is unavailable.
func (p *player) insist(ctx context.Context, kind string, fields testbed.Fields, allowed ...string) (testbed.Message, error) {
	for {
		reply, err := p.request(ctx, kind, fields, allowed...)
		if !errors.Is(err, errUnavailable) {
			return reply, err
		}
		pause(ctx, 4*retryPause)
	}
}

func (p *player) request(ctx context.Context, kind string, fields testbed.Fields, allowed ...string) (testbed.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel()
	reply, err := p.conn.Request(ctx, kind, fields)
	switch {
	case err != nil || slices.Contains(allowed, reply.Outcome()):
		return reply, err
	case reply.Outcome() == "unavailable":
		return reply, errUnavailable
	}
	return reply, fmt.Errorf("%w: %s on node %d got %s after %v", errBroken, kind, p.node, reply.Raw, p.conn.Unread("left"))
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
