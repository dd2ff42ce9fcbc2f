package thinkers

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestAQuickLevelDoesNotWaitBehindACrowdAtASlowOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(Limit)
		useAll := func(_ context.Context, budget time.Duration) (json.RawMessage, error) {
			time.Sleep(budget)
			return nil, nil
		}
		var crowd sync.WaitGroup
		for range 200 * pool.Cores() {
			crowd.Go(func() { _, _ = pool.Run(t.Context(), Kind{"chess", 3}, time.Second, useAll) })
		}
		time.Sleep(time.Second + time.Millisecond) // the first few had their whole budgets
		asked := time.Now()
		_, err := pool.Run(t.Context(), Kind{"chess", 1}, leastBudget, useAll)
		if waited := time.Since(asked); err != nil || waited > 3*leastBudget {
			t.Errorf("level 1 took %v (%v)", waited, err)
		}
		crowd.Wait()
	})
}

func TestACallThatEndsWhileItWaitsNeverThinks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := NewPool(time.Second).Run(ctx, Kind{Game: "any"}, time.Second, func(context.Context, time.Duration) (json.RawMessage, error) {
		t.Error("it thought")
		return nil, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAThinkerOffersItsCoreOftenButKeepsAShare(t *testing.T) {
	for name, c := range map[string]struct {
		wait   time.Duration // for the core, after each offer
		offers int           // in 10 ms of thinking
	}{
		"nobody wants the core": {0, 100},
		"the machine is full":   {20 * time.Millisecond, 5},
	} {
		synctest.Test(t, func(t *testing.T) {
			offers := 0
			ctx := &politeContext{Context: t.Context(), began: time.Now(), offerCore: func() {
				offers++
				time.Sleep(c.wait)
			}}
			for range 1000 {
				_ = ctx.Err()
				time.Sleep(10 * time.Microsecond)
			}
			if offers != c.offers {
				t.Errorf("%s: %d offers, want %d", name, offers, c.offers)
			}
		})
	}
}
