package reports

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	// A node holds the last maxRecent reports that it took, for recentFor.
	recentFor = time.Hour
	maxRecent = 256
	retryIn   = time.Second
)

// recent has the reports that this node would write back if Redis lost them.
type recent struct {
	// doubt has a value once the store may have lost writes.
	doubt chan struct{}

	// Guarded by mu.
	mu      sync.Mutex
	reports []stored
}

func newRecent(s store.Store) *recent {
	r := &recent{doubt: make(chan struct{}, 1)}
	s.Subscribe("reports", func([]byte) { // nothing is published there, so this hears only of gaps
		select {
		case r.doubt <- struct{}{}:
		default:
		}
	})
	return r
}

func (r *recent) add(report stored) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.reports) == maxRecent {
		r.reports = slices.Delete(r.reports, 0, 1)
	}
	r.reports = append(r.reports, report)
}

// asOf gives the reports that are recent at this time, and forgets the others.
func (r *recent) asOf(now int64) []stored {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reports = slices.DeleteFunc(r.reports, func(s stored) bool { return now-s.Entry.At > recentFor.Milliseconds() })
	return slices.Clone(r.reports)
}

// WriteBack stores this node's recent reports again whenever the store may have lost them, until the context ends.
func (r *Reports) WriteBack(ctx context.Context) {
	for inDoubt := false; ; {
		wait := recentFor
		if inDoubt {
			wait = retryIn
		}
		select {
		case <-ctx.Done():
			return
		case <-r.recent.doubt:
			inDoubt = true
		case <-time.After(wait):
		}
		reports := r.recent.asOf(r.store.Now())
		inDoubt = inDoubt && r.restore(reports) != nil
	}
}

func (r *Reports) restore(reports []stored) error {
	for _, report := range reports {
		var held stored
		err := r.put(report, func(found stored) bool {
			held = found
			return found.Entry.At >= report.Entry.At || found.Evidence != nil
		})
		if err == nil && held.Evidence != nil { // a cluster may have lost only the lines
			err = r.store.Write(store.Batch{Add: held.lines(held.lifeLeft(r.store.Now()))})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
