package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/dial"
	"github.com/parlor/parlor/protocol"
)

// comeBackWithin is how long a server has to restart.
var comeBackWithin = time.Minute

// ErrDone is how a script's Between says that the visitor leaves.
var ErrDone = errors.New("the visitor is done")

// Client is the Go client, for any game.
type Client = client.Client[json.RawMessage, json.RawMessage]

// A Script says how a visitor to a Parlor server behaves. Only Config and Request are required.
type Script struct {
	Config client.Config
	// Request is the create with which seat 0 makes its room, or the queue that every player sends.
	Request protocol.Request
	// Bare moves and readies have no id, and so get no ok, as on the servers that Parlor is compared with.
	// A bare script has neither Moves nor Between.
	Bare bool
	// Moves gives the moves to choose from at random. By default they are all that the state lists.
	Moves func(state gjson.Result) []gjson.Result
	// Between is called before each match, and says whether a player is ready for it. By default they are.
	Between func(ctx context.Context, c *Client, state gjson.Result) (ready bool, err error)
	Ledger  Ledger
}

// A Ledger notes what one visitor is told and sends. An error ends the visit.
type Ledger interface {
	Heard(message gjson.Result) error
	// Sending gives a function to call once the move has been accepted.
	Sending(state gjson.Result, move string) (accepted func())
}

// Parlor gives the visit that plays bare dice on the server at an address: an http, https, ws or wss URL, perhaps with
// the path that the server is mounted under, or a host and port.
func Parlor(address string) (Visit, error) {
	_, err := dial.URL(address)
	return Script{
		// A stall is to be measured, and pings are no part of the load.
		Config:  client.Config{URL: address, Patience: time.Hour},
		Request: protocol.Request{Type: "create", Game: "dice", Clock: new(0)},
		Bare:    true,
	}.Visit, err
}

// player follows a script. The client's reader picks a few fields out of each frame, since decoding
// them all would take a good part of the cores that the load may be sharing with the server.
type player struct {
	Script
	visitor *Visitor
	client  *Client
	ctx     context.Context
	end     context.CancelCauseFunc
	// errands wait for a reply, so the visit's own goroutine runs them, in order.
	errands chan func() error
	inRoom  atomic.Bool

	// Owned by the client's callbacks, which never overlap.
	answered string      // the last turn or commitment
	away     *time.Timer // runs while the connection is down
}

// Visit is a [Visit].
func (s Script) Visit(ctx context.Context, v *Visitor) (err error) {
	p := &player{Script: s, visitor: v, errands: make(chan func() error, 16)}
	p.ctx, p.end = context.WithCancelCause(ctx)
	defer p.end(nil)
	p.Config.Name, p.Config.OnFrame, p.Config.OnRetry = "Player "+strconv.Itoa(rand.N(10_000)), p.heard, p.dropped
	if p.client, err = client.Dial[json.RawMessage, json.RawMessage](p.ctx, p.Config); err != nil {
		return withAdvice(err)
	}
	for err = p.enter(); err == nil; {
		select {
		case errand := <-p.errands:
			err = errand()
		case <-p.ctx.Done():
			err = p.ctx.Err()
		}
	}
	p.end(err)
	p.client.Close()
	p.cameBack()
	if err = context.Cause(p.ctx); errors.Is(err, ErrDone) {
		return nil
	}
	return withAdvice(err)
}

func (p *player) enter() error {
	v, request := p.visitor, p.Request
	switch {
	case request.Type == "queue":
		v.arrived("") // a room comes only with other visitors
	case v.Seat == Spectator:
		request = protocol.Request{Type: "watch", Room: v.Room}
	case v.Seat != 0:
		request = protocol.Request{Type: "join", Room: v.Room}
	}
	if err := p.send(request); !p.inRoom.Load() { // The ok may be lost though the room was made.
		return err
	}
	return nil
}

func (p *player) send(request protocol.Request) error {
	_, err := p.client.Send(p.ctx, request)
	return err
}

func (p *player) later(errand func() error) {
	select {
	case p.errands <- errand:
	case <-p.ctx.Done():
	}
}

func (p *player) dropped(why error) {
	v := p.visitor
	switch {
	case !p.inRoom.Load() && v.Seat == 0: // nobody knows its room's code
		p.end(why)
	case p.inRoom.Load() && p.away == nil:
		v.driver.tally.Load().countError(Dropped)
		v.driver.connected.Add(-1)
		p.away = time.AfterFunc(comeBackWithin, func() { p.end(errors.New("could not come back: " + why.Error())) })
	}
}

func (p *player) cameBack() {
	if p.away != nil {
		p.away.Stop()
		p.away = nil
		p.visitor.driver.connected.Add(1)
	}
}

func (p *player) heard(frame []byte) {
	if p.Ledger != nil {
		if err := p.Ledger.Heard(gjson.ParseBytes(frame)); err != nil {
			p.end(err)
		}
	}
	switch text(frame, "type") {
	case "state":
		p.inRoom.Store(true)
		p.cameBack()
		p.see(frame)
	case "left":
		p.end(fmt.Errorf("put out of room %s: %s", text(frame, "room"), text(frame, "reason")))
	case "error":
		p.refused(&protocol.Error{Code: text(frame, "code"), Message: text(frame, "message")})
	}
}

func text(frame []byte, field string) string { return gjson.GetBytes(frame, field).Str }

func (p *player) refused(refusal *protocol.Error) {
	if refusal.Code == "stale_move" || refusal.Code == "wrong_phase" { // the client has repeated what had counted
		return
	}
	p.visitor.driver.tally.Load().countError(refusal.Code)
	isRushBack := refusal.Code == "rate_limited" && p.away != nil
	if refusal.Code != "unavailable" && !isRushBack {
		p.end(refusal)
	}
}

func (p *player) see(frame []byte) {
	var state gjson.Result // a copy, for the script's functions
	if !p.Bare {
		state = gjson.ParseBytes(frame)
	}
	sight := Sight{Room: text(frame, "room"), Version: int(gjson.GetBytes(frame, "seq").Int())}
	if text(frame, "phase") != "playing" {
		if commit := text(frame, "commit"); commit != p.answered {
			p.answered = commit
			p.prepare(state, commit)
		}
	} else if p.visitor.Seat != Spectator {
		if you := gjson.GetBytes(frame, "you"); you.Get("moves.0").Exists() && you.Get("n").Raw != p.answered {
			p.answered = you.Get("n").Raw
			sight.Move = func() { p.move(state, you) }
		}
	}
	p.visitor.Saw(sight)
}

// prepare comes before each match.
func (p *player) prepare(state gjson.Result, commit string) {
	ready, plays := protocol.Request{Type: "ready", Commit: commit, Salt: strconv.FormatUint(rand.Uint64(), 16)}, p.visitor.Seat != Spectator
	if p.Bare {
		if plays {
			_ = p.client.Post(ready) // which fails only once the client is closed
		}
		return
	}
	p.later(func() (err error) {
		willing := true
		if p.Between != nil {
			willing, err = p.Between(p.ctx, p.client, state)
		}
		if err != nil || !willing || !plays {
			return err
		}
		return p.send(ready)
	})
}

func (p *player) move(state, you gjson.Result) {
	moves := you.Get("moves").Array()
	if p.Moves != nil {
		moves = p.Moves(state)
	}
	if len(moves) == 0 {
		p.end(errors.New("the script has no move for " + state.Raw))
		return
	}
	move := moves[rand.N(len(moves))].Raw
	request := protocol.Request{Type: "move", N: int(you.Get("n").Int()), Move: json.RawMessage(move)}
	if p.Bare {
		_ = p.client.Post(request)
		return
	}
	p.later(func() error {
		accepted := func() {}
		if p.Ledger != nil {
			accepted = p.Ledger.Sending(state, move)
		}
		err := p.send(request)
		if err == nil {
			accepted()
		}
		return err
	})
}
