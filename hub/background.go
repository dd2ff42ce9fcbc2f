package hub

import (
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/store"
)

// background owns the goroutines that work without being asked.
type background struct {
	store store.Store
	log   zerolog.Logger

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func newBackground(kept store.Store, log zerolog.Logger) *background {
	ctx, cancel := context.WithCancel(context.Background())
	return &background{store: kept, log: logs.Sampled(log), ctx: ctx, cancel: cancel}
}

// run starts work, which must return when its context ends.
func (b *background) run(work func(context.Context)) { b.running.Go(func() { work(b.ctx) }) }

// every does a task at intervals.
func (b *background) every(interval time.Duration, task func()) {
	b.run(func(ctx context.Context) {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				task()
			}
		}
	})
}

// logged makes a task of work that may fail, and is then tried again at the next interval.
func (b *background) logged(what string, work func() error) func() {
	return func() {
		err := work()
		if err != nil && b.store.Ready() == nil { // the store reports its own outages
			b.log.Warn().Err(err).Msg("cannot " + what + "; trying again")
		}
	}
}

func (b *background) stop() {
	b.cancel()
	b.running.Wait()
}
