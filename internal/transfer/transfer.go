// Package transfer copies a data directory into Redis, for parlor copy.
//
// A ledger in Redis notes each item that has been brought, and in what state. So a second copy passes over the item,
// whatever nodes have made of it since, and an item that has changed at its source replaces only what is still as the
// last copy left it. An item is noted after it is written, and each write is safe to repeat.
//
// Documents and lines come before journals, so that a node that serves meanwhile finds all that a room needs before the room.
package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/migrate"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/redis"
)

var errOldLedger = errors.New("an earlier release has copied a directory under this prefix, and a copy by this one would count its matches twice; " +
	"copy under another prefix")

// Progress counts what a copy has read, and what has become of it.
type Progress struct {
	// Share is the part of the directory that has been read, from 0 to 1.
	Share                     float64
	Documents, Records, Rooms int
	// Written items were new or had changed, Known ones were there already, and for Kept ones Redis had another of its own.
	Written, Known, Kept int
}

func (p Progress) String() string {
	return fmt.Sprintf("documents %d, records %d, rooms %d", p.Documents, p.Records, p.Rooms)
}

// copier is one run.
type copier struct {
	ctx    context.Context
	from   embedded.Source
	to     *redis.Store
	report func(Progress)

	progress    Progress
	read, total int

	// Guarded by mu.
	mu sync.Mutex
	// twins has, by player, the matches that ended both at the source and in Redis, whose standings have them already.
	twins map[string][]twin
	// erasures are to be carried out in Redis, on all that has been brought.
	erasures map[erasure.Mark]bool
}

// Copy brings all that a directory holds into Redis. It calls report as it goes. After an error it can be run again.
func Copy(ctx context.Context, from embedded.Source, to *redis.Store, report func(Progress)) (Progress, error) {
	c := &copier{ctx: ctx, from: from, to: to, report: report, twins: map[string][]twin{}, erasures: map[erasure.Mark]bool{}}
	old, err := to.Raw().Do(redis.Cmd("hexists", migrate.LedgerKey, migrate.OldLedgerField))
	if err != nil {
		return c.progress, err
	}
	if old[0].Int() == 1 {
		return c.progress, errOldLedger
	}
	for _, step := range []func() error{
		c.count,
		to.Raw().SetFormat, // which an empty Redis lacks
		func() error { return from.EachDocument(archive.RecordKind, c.records) },
		func() error { return from.EachDocument(players.ProfileKind, c.profiles) },
		func() error { return from.EachDocument("", c.documents) },
		func() error { return from.EachLine(c.lines) },
		func() error { return from.EachJournal(c.journals) },
		func() error { return from.EachJob(c.jobs) },
		c.startErasures,
	} {
		if err := step(); err != nil {
			return c.progress, fmt.Errorf("the copy is not complete, and can be run again: %w", err)
		}
	}
	return c.progress, nil
}

func (c *copier) count() (err error) {
	c.total, err = c.from.Count()
	if err != nil {
		return err
	}
	return c.from.EachLine(func(page []store.Line) error {
		c.total += len(slices.DeleteFunc(page, archive.IsFiled))
		return nil
	})
}

func (c *copier) documents(page []store.Document) error {
	page = slices.DeleteFunc(page, func(d store.Document) bool {
		return strings.HasPrefix(d.Key, archive.RecordKind) || strings.HasPrefix(d.Key, players.ProfileKind)
	})
	c.progress.Documents += len(page)
	return bring(c, page, func(d store.Document) item {
		return item{"document " + d.Key, digest(d.Data), func(last string) (outcome, error) {
			found, err := c.get(d.Key)
			if err != nil || digest(found) != last && digest(found) != digest(d.Data) {
				return kept, err
			}
			return c.replace(d, found)
		}}
	})
}

func (c *copier) get(key string) ([]byte, error) {
	stored, err := c.to.Get(key)
	if err != nil {
		return nil, err
	}
	return stored[0], nil
}

func (c *copier) replace(d store.Document, found []byte) (outcome, error) {
	d.Old = found
	return written, c.to.Write(store.Batch{Documents: []store.Document{d}})
}

func (c *copier) lines(page []store.Line) error {
	page = slices.DeleteFunc(page, archive.IsFiled) // those follow from the record that Redis has
	return bring(c, page, func(line store.Line) item {
		return item{"line " + line.Index + "\n" + line.Text, "1", func(string) (outcome, error) {
			return written, c.to.Write(store.Batch{Add: []store.Line{line}})
		}}
	})
}

// jobs makes each due now. A job may run early, whereas a later time could put off a job of Redis's own.
func (c *copier) jobs(page []store.Job) error {
	page = slices.DeleteFunc(page, func(job store.Job) bool { return job.Kind == erasure.RewriteKind })
	return bring(c, page, func(job store.Job) item {
		return item{"job " + job.Kind + " " + job.Key, store.Stamp(job.At), func(string) (outcome, error) {
			return written, c.schedule(job.Kind, job.Key, 0)
		}}
	})
}

func (c *copier) schedule(kind, key string, in time.Duration) error {
	return c.to.Schedule(store.Job{Kind: kind, Key: key, At: c.to.Now() + in.Milliseconds()})
}

// erase has erasures carried out once the copy is complete, or in an hour if it breaks off.
func (c *copier) erase(marks ...erasure.Mark) error {
	for _, mark := range marks {
		c.mu.Lock()
		c.erasures[mark] = true
		c.mu.Unlock()
		if err := c.schedule(erasure.JobKind, mark.String(), time.Hour); err != nil {
			return err
		}
	}
	return nil
}

func (c *copier) startErasures() error {
	for mark := range c.erasures {
		if err := c.schedule(erasure.JobKind, mark.String(), 0); err != nil {
			return err
		}
	}
	return nil
}
