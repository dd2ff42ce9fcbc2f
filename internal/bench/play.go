package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// FlatOut is the rate at which every room moves as soon as it may.
const FlatOut = 0

const (
	movesInMatch = 10
	// staggeredAtOnce keeps many rooms from beginning with a burst that is no part of the load.
	staggeredAtOnce = 250
	// timerSlack is how late a sleeping Go program may wake on an idle machine. That much is not the server's doing,
	// and is more than a move takes.
	timerSlack = 2 * time.Millisecond
)

// Play makes rate moves a second, in all the rooms together, and then waits for everyone to have seen them.
// After an error the report holds what was measured until then.
func (d *Driver) Play(ctx context.Context, rate float64, duration time.Duration) (Report, error) {
	d.tally.Store(newTally())
	var err error
	if rate == FlatOut {
		err = d.race(ctx, duration)
	} else {
		err = d.pace(ctx, rate, duration)
	}
	if err == nil {
		err = d.settle(ctx)
	}
	if err == nil && d.Connected() == 0 {
		err = errors.New("every connection has dropped, and the server has not come back")
	}
	return d.Report(), err
}

// Think has players move of their own accord, after this long, give or take a half. Call it before Gather, and then Observe in place of Play.
func (d *Driver) Think(mean time.Duration) { d.think.Store(&mean) }

// Observe measures players who think for themselves.
func (d *Driver) Observe(ctx context.Context, duration time.Duration) (Report, error) {
	d.tally.Store(newTally())
	err := d.sleepUntil(ctx, time.Now().Add(duration))
	return d.Report(), err
}

// Stagger moves each room to a random point of its match, so that the matches don't all end together.
func (d *Driver) Stagger(ctx context.Context) error {
	for some := range slices.Chunk(d.allRooms(), staggeredAtOnce) {
		for _, r := range some {
			for range rand.N(movesInMatch) {
				r.ask(time.Now())
			}
		}
		if err := d.settleAll(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (d *Driver) race(ctx context.Context, duration time.Duration) error {
	d.think.Store(new(time.Duration))
	defer d.think.Store(nil)
	end := time.Now().Add(duration)
	for _, r := range d.allRooms() {
		r.ask(time.Now())
	}
	return d.sleepUntil(ctx, end)
}

// pace makes moves due at even intervals, room after room, whether or not the server keeps up.
func (d *Driver) pace(ctx context.Context, rate float64, duration time.Duration) error {
	began, rooms := time.Now(), d.allRooms()
	for i := range max(1, int(rate*duration.Seconds())) {
		planned := began.Add(time.Duration(float64(i) / rate * float64(time.Second)))
		if err := d.sleepUntil(ctx, planned); err != nil {
			return err
		}
		rooms[i%len(rooms)].ask(planned.Add(min(time.Since(planned), timerSlack)))
	}
	return d.sleepUntil(ctx, began.Add(duration))
}

// settle waits for the rooms to come to rest, and abandons those that don't.
func (d *Driver) settle(ctx context.Context) error {
	deadline := time.Now().Add(d.Patience)
	busy := slices.DeleteFunc(d.allRooms(), (*room).settled)
	for len(busy) > 0 && time.Now().Before(deadline) {
		if err := d.sleepUntil(ctx, time.Now().Add(2*time.Millisecond)); err != nil {
			return err
		}
		busy = slices.DeleteFunc(busy, (*room).settled)
	}
	for _, r := range busy {
		r.abandon()
	}
	return context.Cause(d.life)
}

// settleAll is settle for when no room may be lost.
func (d *Driver) settleAll(ctx context.Context) error {
	if err := d.settle(ctx); err != nil {
		return err
	}
	if lost := d.abandoned.Load(); lost > 0 {
		return fmt.Errorf("%d of %d rooms lost a connection or were not ready to play within %v", lost, d.planned, d.Patience)
	}
	return nil
}

// sleepUntil returns early, with the reason, if the caller or the driver has given up.
func (d *Driver) sleepUntil(ctx context.Context, t time.Time) error {
	select {
	case <-time.After(time.Until(t)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-d.life.Done():
		return context.Cause(d.life)
	}
}
