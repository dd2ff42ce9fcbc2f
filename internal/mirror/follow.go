package mirror

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	// keptFor is how long a line stays after its value has ended or been deleted.
	keptFor    = 30 * 24 * time.Hour
	mergeEvery = 24 * time.Hour
	retryEvery = 250 * time.Millisecond
)

// Follow keeps the copy and the store in step until the context ends. It calls onChange after the map has changed.
func (m *Map[V]) Follow(ctx context.Context, onChange func()) {
	merge := time.NewTimer(time.Hour)
	defer merge.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.changed:
			onChange()
		case <-m.missed:
			merge.Reset(0)
		case <-merge.C:
			merge.Reset(mergeEvery)
			if m.merge() != nil { // the store reports its own outages
				merge.Reset(retryEvery)
			}
		}
	}
}

func (m *Map[V]) hear(message []byte) {
	if message == nil {
		signal(m.missed)
	}
	for line := range strings.Lines(string(message)) {
		m.learn(strings.TrimSuffix(line, "\n"))
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// merge leaves the store with the latest version of every key, and with no other.
func (m *Map[V]) merge() error {
	outdated := map[string]bool{}
	if err := m.read(func(line string) { outdated[line] = true }); err != nil {
		return err
	}
	var lost []entry[V]
	for _, e := range m.forgetEnded() {
		if !outdated[e.line] {
			lost = append(lost, e)
		}
		delete(outdated, e.line)
	}
	if err := m.write(lost, nil); err != nil {
		return err
	}
	return m.cfg.Store.Write(store.Batch{Remove: m.indexed(slices.Collect(maps.Keys(outdated))), Lazy: true})
}

// forgetEnded drops the entries that ended over a month ago, and gives the rest.
func (m *Map[V]) forgetEnded() []entry[V] {
	longAgo := m.cfg.Store.Now() - keptFor.Milliseconds()
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.entries, func(_ string, e entry[V]) bool {
		end := m.endOf(e)
		return end != 0 && end <= longAgo
	})
	return slices.Collect(maps.Values(m.entries))
}

func (m *Map[V]) endOf(e entry[V]) int64 {
	switch {
	case e.value == nil:
		return e.at
	case m.cfg.Ends != nil:
		return m.cfg.Ends(*e.value)
	}
	return 0
}
