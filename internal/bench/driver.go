package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const arrivingAtOnce = 32

// A Driver runs the players and spectators of many rooms. Call Gather once, then Play any number of times, then Close.
// Connected and Report may be called from another goroutine meanwhile.
type Driver struct {
	// Patience is how long a move may stay unseen once play has ended. A visitor has twice as long to get in.
	Patience time.Duration

	// Set once.
	visit               Visit
	planned, spectators int
	life                context.Context
	end                 context.CancelCauseFunc
	visits              sync.WaitGroup

	connected atomic.Int64
	abandoned atomic.Int64                  // rooms
	think     atomic.Pointer[time.Duration] // nil unless players move of their own accord
	tally     atomic.Pointer[tally]

	mu    sync.Mutex
	rooms map[string]*room
}

// NewDriver plans a number of rooms, each with two players and the given number of spectators.
func NewDriver(visit Visit, rooms, spectators int) *Driver {
	d := &Driver{Patience: 10 * time.Second, visit: visit, planned: rooms, spectators: spectators, rooms: map[string]*room{}}
	d.life, d.end = context.WithCancelCause(context.Background())
	d.tally.Store(newTally())
	return d
}

// Connected is the number of players and spectators who are in their rooms.
func (d *Driver) Connected() int { return int(d.connected.Load()) }

// Report gives the figures of the latest Play so far.
func (d *Driver) Report() Report { return d.tally.Load().report() }

// Rooms gives the code of each room that a visitor has been in.
func (d *Driver) Rooms() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.rooms))
}

func (d *Driver) allRooms() []*room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.rooms))
}

func (d *Driver) room(code string) *room {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.rooms[code] == nil {
		d.rooms[code] = &room{driver: d, code: code, audience: audience{size: d.spectators}, versions: map[*Visitor]int{}}
	}
	return d.rooms[code]
}

// Wait returns once every visitor has gone, with the reason if the driver gave up.
func (d *Driver) Wait() error {
	d.visits.Wait()
	return context.Cause(d.life)
}

// Close drops every connection.
func (d *Driver) Close() {
	d.end(nil)
	d.visits.Wait()
}

// Gather connects everyone. Unless the players think for themselves, it returns when each room's match has started.
func (d *Driver) Gather(ctx context.Context) error {
	codes := make([]string, d.planned)
	err := InParallel(ctx, d.planned, func(ctx context.Context, i int) (err error) {
		if codes[i], err = d.admit(ctx, "", 0); err == nil {
			_, err = d.admit(ctx, codes[i], 1)
		}
		return err
	})
	if err != nil {
		return err
	}
	err = InParallel(ctx, d.planned*d.spectators, func(ctx context.Context, i int) error {
		_, err := d.admit(ctx, codes[i%d.planned], Spectator)
		return err
	})
	if err != nil || d.think.Load() != nil {
		return err
	}
	return d.settleAll(ctx)
}

// InParallel calls do with 0 to n-1, some at once, and stops at the first error.
func InParallel(ctx context.Context, n int, do func(context.Context, int) error) error {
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

// admit brings one visitor into a room, and returns the room's code.
func (d *Driver) admit(ctx context.Context, code string, seat int) (string, error) {
	arrival, failure := make(chan string, 1), make(chan error, 1)
	var hasArrived atomic.Bool
	v := &Visitor{Room: code, Seat: seat, driver: d, arrived: func(code string) {
		if !hasArrived.Swap(true) {
			d.connected.Add(1)
			arrival <- code
		}
	}}
	d.visits.Go(func() {
		if err := d.visit(d.life, v); hasArrived.Load() {
			d.left(v, err)
		} else {
			failure <- err
		}
	})
	select {
	case code := <-arrival:
		return code, nil
	case err := <-failure:
		return "", err
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(2 * d.Patience):
		return "", fmt.Errorf("the server did not let a player into a room within %v", 2*d.Patience)
	}
}

// left ends the run if a visitor has met a limit, which would falsify the figures.
func (d *Driver) left(v *Visitor, err error) {
	d.connected.Add(-1)
	if isLimit(err) {
		d.end(err)
	}
	if err == nil || d.life.Err() != nil {
		return
	}
	d.tally.Load().countError(Disconnected)
	if v.room != nil {
		v.room.abandon()
	}
	if int(d.abandoned.Load()) >= d.planned {
		d.end(fmt.Errorf("every room has lost a connection; the last error: %w", err))
	}
}

func isLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
}
