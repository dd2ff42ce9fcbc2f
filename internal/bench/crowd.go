package bench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	arrivingAtOnce = 32
	enterWithin    = 20 * time.Second
)

// A Crowd is the players and spectators of many rooms. Call Gather once, then Play any number of times, then Close.
// Connected and Report may be called from another goroutine meanwhile.
type Crowd struct {
	// Set once.
	enter    Enter
	rooms    []*room
	patience time.Duration // for moves that are still unseen when play ends
	life     context.Context
	end      context.CancelCauseFunc
	readers  sync.WaitGroup

	connected atomic.Int64
	playing   atomic.Int64 // rooms not abandoned
	flatOut   atomic.Bool
	tally     atomic.Pointer[tally]
}

// NewCrowd plans a number of rooms, each with two players and the given number of spectators.
func NewCrowd(enter Enter, rooms, spectators int) *Crowd {
	c := &Crowd{enter: enter, patience: 10 * time.Second}
	c.life, c.end = context.WithCancelCause(context.Background())
	for range rooms {
		c.rooms = append(c.rooms, &room{crowd: c, audience: audience{size: spectators}})
	}
	c.playing.Store(int64(rooms))
	c.tally.Store(newTally())
	return c
}

// Connected is the number of players and spectators who are in their rooms.
func (c *Crowd) Connected() int { return int(c.connected.Load()) }

// Report gives the figures of the latest Play so far.
func (c *Crowd) Report() Report { return c.tally.Load().report() }

// Close drops every connection.
func (c *Crowd) Close() {
	c.end(nil)
	c.readers.Wait()
}

// Gather connects everyone, and returns when each room's match has started.
func (c *Crowd) Gather(ctx context.Context) error {
	err := inParallel(ctx, len(c.rooms), func(ctx context.Context, i int) (err error) {
		r := c.rooms[i]
		if r.code, err = c.admit(ctx, r, 0); err == nil {
			_, err = c.admit(ctx, r, 1)
		}
		return err
	})
	if err != nil {
		return err
	}
	err = inParallel(ctx, len(c.rooms)*c.rooms[0].audience.size, func(ctx context.Context, i int) error {
		_, err := c.admit(ctx, c.rooms[i%len(c.rooms)], Spectator)
		return err
	})
	if err != nil {
		return err
	}
	return c.settleAll(ctx)
}

// inParallel calls do with 0 to n-1, and stops at the first error.
func inParallel(ctx context.Context, n int, do func(context.Context, int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(arrivingAtOnce)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(running, i) })
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// admit brings one client into a room, and returns the room's code.
func (c *Crowd) admit(ctx context.Context, r *room, seat int) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, enterWithin)
	defer cancel()
	client, err := c.enter(ctx, r.code, seat)
	if err != nil {
		return "", err
	}
	keep := context.AfterFunc(ctx, client.Close)
	first, err := client.Next()
	if !keep() {
		err = fmt.Errorf("the server did not let a player into a room within %v", enterWithin)
	}
	if err != nil {
		client.Close()
		return "", err
	}
	c.connected.Add(1)
	context.AfterFunc(c.life, client.Close)
	c.readers.Go(func() {
		defer client.Close()
		c.lost(r, c.follow(r, client, seat, first))
	})
	return first.Room, nil
}

// follow passes on all that a client sees, until its connection ends.
func (c *Crowd) follow(r *room, client Client, seat int, sight Sight) (err error) {
	for version := sight.Version; err == nil; sight, err = c.next(client) {
		if seat != Spectator {
			r.playerSaw(client, sight, time.Now())
		} else if sight.Version > version {
			r.audience.saw(version, sight.Version, time.Now(), &c.tally.Load().lastSpectator)
			version = sight.Version
		}
	}
	return err
}

// next counts refusals and goes on, as a player would. A limit is not among them: it would falsify the figures.
func (c *Crowd) next(client Client) (Sight, error) {
	for {
		sight, err := client.Next()
		refusal, refused := errors.AsType[*RefusalError](err)
		if !refused || isLimit(err) {
			return sight, err
		}
		c.tally.Load().countError(refusal.Code)
	}
}

func (c *Crowd) lost(r *room, err error) {
	c.connected.Add(-1)
	if isLimit(err) {
		c.end(err)
	}
	if c.life.Err() != nil {
		return
	}
	c.tally.Load().countError(Disconnected)
	r.abandon()
	if c.playing.Load() == 0 {
		c.end(fmt.Errorf("every room has lost a connection; the last error: %w", err))
	}
}

func isLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
}
