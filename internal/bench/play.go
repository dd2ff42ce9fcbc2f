package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// FlatOut is the rate at which every room moves as soon as it may.
const FlatOut = 0

const (
	movesInMatch = 10
	// staggeredAtOnce keeps a large crowd from beginning with a burst that is no part of the load.
	staggeredAtOnce = 250
	// timerSlack is how late a sleeping Go program may wake on an idle machine. That much is not the server's doing,
	// and is more than a move takes.
	timerSlack = 2 * time.Millisecond
)

// Play makes rate moves a second, in all the rooms together, and then waits for everyone to have seen them.
// After an error the report holds what was measured until then.
func (c *Crowd) Play(ctx context.Context, rate float64, duration time.Duration) (Report, error) {
	c.tally.Store(newTally())
	var err error
	if rate == FlatOut {
		err = c.race(ctx, duration)
	} else {
		err = c.pace(ctx, rate, duration)
	}
	if err == nil {
		err = c.settle(ctx)
	}
	return c.Report(), err
}

// Stagger moves each room to a random point of its match, so that the matches don't all end together.
func (c *Crowd) Stagger(ctx context.Context) error {
	for some := range slices.Chunk(c.rooms, staggeredAtOnce) {
		for _, r := range some {
			for range rand.N(movesInMatch) {
				r.ask(time.Now())
			}
		}
		if err := c.settleAll(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (c *Crowd) race(ctx context.Context, duration time.Duration) error {
	c.flatOut.Store(true)
	defer c.flatOut.Store(false)
	end := time.Now().Add(duration)
	for _, r := range c.rooms {
		r.ask(time.Now())
	}
	return c.sleepUntil(ctx, end)
}

// pace makes moves due at even intervals, room after room, whether or not the server keeps up.
func (c *Crowd) pace(ctx context.Context, rate float64, duration time.Duration) error {
	began := time.Now()
	for i := range max(1, int(rate*duration.Seconds())) {
		planned := began.Add(time.Duration(float64(i) / rate * float64(time.Second)))
		if err := c.sleepUntil(ctx, planned); err != nil {
			return err
		}
		c.rooms[i%len(c.rooms)].ask(planned.Add(min(time.Since(planned), timerSlack)))
	}
	return c.sleepUntil(ctx, began.Add(duration))
}

// settle waits for the rooms to come to rest, and abandons those that don't.
func (c *Crowd) settle(ctx context.Context) error {
	deadline := time.Now().Add(c.patience)
	busy := slices.DeleteFunc(slices.Clone(c.rooms), (*room).settled)
	for len(busy) > 0 && time.Now().Before(deadline) {
		if err := c.sleepUntil(ctx, time.Now().Add(2*time.Millisecond)); err != nil {
			return err
		}
		busy = slices.DeleteFunc(busy, (*room).settled)
	}
	for _, r := range busy {
		r.abandon()
	}
	return context.Cause(c.life)
}

// settleAll is settle for when no room may be lost.
func (c *Crowd) settleAll(ctx context.Context) error {
	if err := c.settle(ctx); err != nil {
		return err
	}
	if lost := len(c.rooms) - int(c.playing.Load()); lost > 0 {
		return fmt.Errorf("%d of %d rooms lost a connection or were not ready to play within %v", lost, len(c.rooms), c.patience)
	}
	return nil
}

// sleepUntil returns early, with the reason, if the caller or the crowd has given up.
func (c *Crowd) sleepUntil(ctx context.Context, t time.Time) error {
	select {
	case <-time.After(time.Until(t)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-c.life.Done():
		return context.Cause(c.life)
	}
}
