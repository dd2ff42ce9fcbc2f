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

// A Driver runs the players and spectators of many rooms. Call Gather once, then Play any number of times, then Close.
// Connected and Report may be called from another goroutine meanwhile.
type Driver struct {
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

// NewDriver plans a number of rooms, each with two players and the given number of spectators.
func NewDriver(enter Enter, rooms, spectators int) *Driver {
	d := &Driver{enter: enter, patience: 10 * time.Second}
	d.life, d.end = context.WithCancelCause(context.Background())
	for range rooms {
		d.rooms = append(d.rooms, &room{driver: d, audience: audience{size: spectators}})
	}
	d.playing.Store(int64(rooms))
	d.tally.Store(newTally())
	return d
}

// Connected is the number of players and spectators who are in their rooms.
func (d *Driver) Connected() int { return int(d.connected.Load()) }

// Report gives the figures of the latest Play so far.
func (d *Driver) Report() Report { return d.tally.Load().report() }

// Close drops every connection.
func (d *Driver) Close() {
	d.end(nil)
	d.readers.Wait()
}

// Gather connects everyone, and returns when each room's match has started.
func (d *Driver) Gather(ctx context.Context) error {
	err := inParallel(ctx, len(d.rooms), func(ctx context.Context, i int) (err error) {
		r := d.rooms[i]
		if r.code, err = d.admit(ctx, r, 0); err == nil {
			_, err = d.admit(ctx, r, 1)
		}
		return err
	})
	if err != nil {
		return err
	}
	err = inParallel(ctx, len(d.rooms)*d.rooms[0].audience.size, func(ctx context.Context, i int) error {
		_, err := d.admit(ctx, d.rooms[i%len(d.rooms)], Spectator)
		return err
	})
	if err != nil {
		return err
	}
	return d.settleAll(ctx)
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
func (d *Driver) admit(ctx context.Context, r *room, seat int) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, enterWithin)
	defer cancel()
	client, err := d.enter(ctx, r.code, seat)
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
	d.connected.Add(1)
	context.AfterFunc(d.life, client.Close)
	d.readers.Go(func() {
		defer client.Close()
		d.lost(r, d.follow(r, client, seat, first))
	})
	return first.Room, nil
}

// follow passes on all that a client sees, until its connection ends.
func (d *Driver) follow(r *room, client Client, seat int, sight Sight) (err error) {
	for version := sight.Version; err == nil; sight, err = d.next(client) {
		if seat != Spectator {
			r.playerSaw(client, sight, time.Now())
		} else if sight.Version > version {
			r.audience.saw(version, sight.Version, time.Now(), &d.tally.Load().lastSpectator)
			version = sight.Version
		}
	}
	return err
}

// next counts refusals and drops, and goes on, as a player would. A limit is not among them: it would falsify the figures.
func (d *Driver) next(client Client) (Sight, error) {
	for {
		sight, err := client.Next()
		if errors.Is(err, ErrDropped) {
			d.tally.Load().countError(Dropped)
			d.connected.Add(-1)
			sight, err = client.Next()
			d.connected.Add(1)
		}
		refusal, refused := errors.AsType[*RefusalError](err)
		if !refused || isLimit(err) {
			return sight, err
		}
		d.tally.Load().countError(refusal.Code)
	}
}

func (d *Driver) lost(r *room, err error) {
	d.connected.Add(-1)
	if isLimit(err) {
		d.end(err)
	}
	if d.life.Err() != nil {
		return
	}
	d.tally.Load().countError(Disconnected)
	r.abandon()
	if d.playing.Load() == 0 {
		d.end(fmt.Errorf("every room has lost a connection; the last error: %w", err))
	}
}

func isLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
}
