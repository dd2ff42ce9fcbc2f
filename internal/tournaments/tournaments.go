package tournaments

import (
	"context"
	"errors"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	// JobKind is that of a tournament's reminder, whose key is its code.
	JobKind = "tournament"
	// JournalPrefix comes before the code in the name of a tournament's journal. No room's code has it.
	JournalPrefix = "tournament-"
	wakesAtOnce   = 16
)

// Config is what [Tournaments] needs.
type Config struct {
	Store documents.Store
	Marks *erasure.Marks
	Jobs  *jobs.Runner
	Log   zerolog.Logger
	// MakeRoom makes a pairing's room if it is not there, and gives its outcome if it has one.
	MakeRoom func(context.Context, protocol.Arrangement) (*protocol.Outcome, error)
	// Notify, if given, tells players who have no page open.
	Notify func(protocol.Notice) error
}

// Tournaments is one node's way to them all.
type Tournaments struct {
	cfg       Config
	directors *actor.Registry[*director]
}

// New makes a node's tournaments, which the caller must close.
func New(cfg Config) *Tournaments {
	all := &Tournaments{cfg: cfg}
	all.directors = actor.NewRegistry(actor.Config{Store: cfg.Store, Log: cfg.Log, Kind: JobKind, Prefix: JournalPrefix}, all.newDirector)
	cfg.Jobs.Handle(JobKind, wakesAtOnce, all.wake)
	return all
}

// Close stops every tournament's director. They live on in the store.
func (all *Tournaments) Close() { all.directors.Close() }

// use runs a request on a tournament's director.
func (all *Tournaments) use(code string, work func(*director) error) error {
	return all.directors.Do(context.Background(), code, func(d *director) error {
		d.shell.Use()
		return work(d)
	})
}

// wake has this node see to a tournament, in case the node that last changed it has died.
func (all *Tournaments) wake(ctx context.Context, code string) (next int64, err error) {
	err = all.use(code, func(d *director) error {
		d.responsible = true
		if d.firstWoken.IsZero() {
			d.firstWoken = time.Now()
		}
		return d.catchUp()
	})
	if err == nil {
		next, err = all.directors.Wake(ctx, code)
	}
	if errors.Is(err, errNotFound) {
		return 0, nil
	}
	return next, err
}
