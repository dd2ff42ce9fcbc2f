package migrate

import (
	"context"
	"fmt"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/store"
)

const (
	logEvery = 2 * time.Second
	// atOnce is how many calls of the store are under way together, to share round trips and writes to the disk.
	atOnce = 64
)

// oldStore is format 1 as one kind of store lays it out. Each method that takes a visit calls it for a page at a time.
type oldStore interface {
	// setFormat stores the present version.
	setFormat() error
	// dropUnused deletes what nothing takes the place of, and calls visit with how many keys.
	dropUnused(visit func(keys int) error) error
	// documents gives the keys of the documents that begin with a prefix.
	documents(prefix string, visit func(keys []string) error) error
	// jobs deletes the jobs that visit gives back.
	jobs(visit func([]store.Job) (outdated []store.Job, err error)) error
	// matches, standings and countedMatches delete what they have given to a visit that succeeded.
	matches(visit func([]oldMatch) error) error
	standings(visit func([]oldStanding) error) error
	countedMatches(visit func(ids []string) error) error
	// countMatches says about how many matches are left.
	countMatches() (int, error)
	// journals stores the heads that visit sets, and deletes the journals that it drops.
	journals(visit func([]*oldJournal) error) error
	// finish does what only this kind of store needs.
	finish(visit func(keys int) error) error
}

// migration is one run through all the steps.
type migration struct {
	ctx     context.Context
	log     zerolog.Logger
	store   documents.Store
	old     oldStore
	players *players.Players
	// proceed is called after each page, and gives the reason why this node must stop, or nil.
	proceed func() error

	// The progress of the present step. Total is 0 if it is not known.
	step        string
	done, total int
	loggedAt    time.Time
}

func newMigration(ctx context.Context, s store.Store, old oldStore, cfg Config) *migration {
	kept := documents.Store{Store: s, Keep: documents.KeepFor(cfg.Keep)}
	return &migration{
		ctx: ctx, log: cfg.Store.Log, store: kept, old: old, players: players.New(kept, nil, nil),
		proceed: func() error { return nil },
	}
}

func (m *migration) run() error {
	began := time.Now()
	m.log.Info().Int("format", store.Format).Msg("migrating the store; this can be stopped, and goes on at the next start")
	for _, step := range []struct {
		name string
		do   func() error
	}{
		{"mark", m.begin},
		{"unused keys", func() error { return m.old.dropUnused(m.advance) }}, // first, to make room
		{"profiles", m.dateErasures},                                         // before all that asks who has been erased
		{"jobs", m.convertJobs},
		{"bans", m.splitBans},
		{"standings", m.addStandings},
		{"counted matches", m.markCounted},
		{"records", m.fileMatches},
		{"webhooks", m.keepEvents},
		{"rooms and tournaments", m.deriveFromJournals},
		{"tidying", m.end},
	} {
		m.step, m.done, m.total, m.loggedAt = step.name, 0, 0, time.Now()
		if err := step.do(); err != nil {
			return fmt.Errorf("the migration to format %d stopped at %s, and goes on at the next start: %w", store.Format, step.name, err)
		}
		if m.done > 0 {
			m.logProgress()
		}
	}
	m.log.Info().Stringer("took", time.Since(began).Round(time.Millisecond)).Msg("the migration is complete")
	return nil
}

func (m *migration) begin() error {
	if err := m.store.Write(store.Batch{Documents: []store.Document{{Key: markKey, Data: []byte("1"), Overwrite: true}}}); err != nil {
		return err
	}
	if err := m.advance(0); err != nil {
		return err
	}
	if err := m.old.setFormat(); err != nil {
		return err
	}
	return m.advance(0)
}

func (m *migration) end() error {
	if err := m.dropDocuments(); err != nil {
		return err
	}
	if err := m.old.finish(m.advance); err != nil {
		return err
	}
	if err := m.advance(0); err != nil {
		return err
	}
	return m.store.Write(deletion(markKey))
}

// advance follows each page, and gives an error if the migration must stop.
func (m *migration) advance(items int) error {
	m.done += items
	if time.Since(m.loggedAt) >= logEvery {
		m.logProgress()
	}
	if err := m.ctx.Err(); err != nil {
		return err
	}
	return m.proceed()
}

func (m *migration) logProgress() {
	line := m.log.Info().Str("step", m.step).Int("done", m.done)
	if m.total > 0 {
		line = line.Int("of", max(m.done, m.total))
	}
	line.Msg("migrating")
	m.loggedAt = time.Now()
}

// each works on all of a page at once, and then advances.
func each[T any](m *migration, page []T, do func(T) error) error {
	var doing errgroup.Group
	doing.SetLimit(atOnce)
	for _, item := range page {
		doing.Go(func() error { return do(item) })
	}
	if err := doing.Wait(); err != nil {
		return err
	}
	return m.advance(len(page))
}

func deletion(keys ...string) (batch store.Batch) {
	for _, key := range keys {
		batch.Documents = append(batch.Documents, store.Document{Key: key, Overwrite: true})
	}
	return batch
}
