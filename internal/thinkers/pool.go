// Package thinkers runs the Think functions of games, and leaves a core to all else.
//
// Go cannot stop a goroutine, so a Think that ignores its context runs on. It keeps
// one of its own game's slots until it returns, and a game has only as many slots
// as the pool has cores. So such goroutines cannot add up, and other games still think.
package thinkers

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/internal/timing"
)

const (
	// leastBudget is what a Think is told that it has, however many wait.
	leastBudget = 20 * time.Millisecond
	// grace is how long a Think whose context has ended keeps its core.
	grace = time.Second
)

// Limit is how long a game's Think may take in a room.
var Limit = timing.Settable("think", 5*time.Second)

var errStuck = errors.New("earlier calls of this game's Think have not returned; it must return when its context ends")

// Think chooses a move in about the time of its budget. It must not panic.
type Think func(ctx context.Context, budget time.Duration) (json.RawMessage, error)

// Pool takes turns among the rooms whose computer thinks.
type Pool struct {
	cores   int64
	limit   time.Duration
	free    *semaphore.Weighted
	present atomic.Int64 // the calls that have a core or wait for one
	slots   sync.Map     // a game's id → *semaphore.Weighted
	turns   sync.Map     // a Kind → *semaphore.Weighted
}

// NewPool makes a pool with one core fewer than the program has, and at least one. Each call may take as long as limit.
func NewPool(limit time.Duration) *Pool {
	cores := int64(max(1, runtime.GOMAXPROCS(0)-1))
	return &Pool{cores: cores, limit: limit, free: semaphore.NewWeighted(cores)}
}

// Cores is how many calls think at once.
func (p *Pool) Cores() int64 { return p.cores }

// Kind is what a call thinks about. Kinds take turns, so that a crowd at a slow level does not hold up a quick one.
type Kind struct {
	Game  string
	Level int
}

type thought struct {
	move json.RawMessage
	err  error
}

// Run waits for a core and calls think. It cuts the budget so that all who wait get theirs within it.
// It returns when the context ends or the pool's limit has passed, whether or not think has returned.
func (p *Pool) Run(ctx context.Context, kind Kind, budget time.Duration, think Think) (json.RawMessage, error) {
	p.present.Add(1)
	defer p.present.Add(-1)
	if err := p.awaitCore(ctx, kind); err != nil {
		return nil, err
	}
	freeCore := sync.OnceFunc(func() { p.free.Release(1) })
	slots := semaphoreIn(&p.slots, kind.Game, p.cores)
	if !slots.TryAcquire(1) {
		freeCore()
		return nil, errStuck
	}
	budget = max(leastBudget, budget*time.Duration(p.cores)/time.Duration(max(p.cores, p.present.Load())))

	ctx, cancel := context.WithTimeout(ctx, p.limit)
	defer cancel()
	done := make(chan thought, 1)
	go func() {
		defer freeCore()
		defer slots.Release(1)
		lowerPriority()
		move, err := think(&politeContext{Context: ctx, offerCore: offerCore, began: time.Now()}, budget)
		done <- thought{move, err}
	}()
	select {
	case t := <-done:
		return t.move, t.err
	case <-ctx.Done():
		time.AfterFunc(grace, freeCore)
		return nil, ctx.Err()
	}
}

// awaitCore lets only one call of each kind wait for the cores at a time.
func (p *Pool) awaitCore(ctx context.Context, kind Kind) error {
	turn := semaphoreIn(&p.turns, kind, 1)
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return p.free.Acquire(ctx, 1)
}

func semaphoreIn(all *sync.Map, key any, size int64) *semaphore.Weighted {
	found, _ := all.LoadOrStore(key, semaphore.NewWeighted(size))
	return found.(*semaphore.Weighted)
}
