package rooms

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// leastBudget is what a thinker is told that it has, however many wait.
const leastBudget = 20 * time.Millisecond

// thinkers takes turns among the rooms whose computer thinks, and leaves a core to all else.
type thinkers struct {
	cores   int64
	free    *semaphore.Weighted
	present atomic.Int64
}

func newThinkers() *thinkers {
	cores := int64(max(1, runtime.GOMAXPROCS(0)-1))
	return &thinkers{cores: cores, free: semaphore.NewWeighted(cores)}
}

// join waits for a core, or the end of the context. It cuts the budget so that all who wait get theirs within it.
func (t *thinkers) join(ctx context.Context, budget *time.Duration) (leave func()) {
	t.present.Add(1)
	if t.free.Acquire(ctx, 1) != nil {
		return func() { t.present.Add(-1) }
	}
	*budget = max(leastBudget, *budget*time.Duration(t.cores)/time.Duration(max(t.cores, t.present.Load())))
	return func() { t.present.Add(-1); t.free.Release(1) }
}
