package backup

import (
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
)

// maxAtOnce is how many backups may be asked for at once. The daily backup does not count.
const maxAtOnce = 4

var (
	// ErrOnRedis refuses a backup of a node that has no embedded store.
	ErrOnRedis = protocol.BadRequest.Englishf("this server keeps its data in Redis, so back up Redis itself: redis-cli --rdb dump.rdb, as docs/redis.md shows")
	errMany    = protocol.RateLimited.Errorf("other backups are still being downloaded; try again when one has finished")
	errClosed  = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")
)

// Status is what an owner is told of backups.
type Status struct {
	// Downloadable is false on Redis.
	Downloadable bool `json:"downloadable"`
	// Dir has the daily backups, if there are any.
	Dir string `json:"dir,omitempty"`
	// At is the time of the last good backup in Unix milliseconds: the newest in Dir, or else the last download since the start.
	At int64 `json:"at,omitempty"`
	// Error says why the last backup failed. No download makes up for a daily backup that has failed.
	Error string `json:"error,omitempty"`
}

// Backups makes one node's backups. It is safe for concurrent use.
type Backups struct {
	// Set once.
	store *embedded.Store // nil on Redis
	dir   string
	log   zerolog.Logger
	open  context.Context
	shut  context.CancelFunc

	// Guarded by mu.
	mu               sync.Mutex
	running          int
	daily, requested outcome
}

// outcome is how one kind of backup has gone.
type outcome struct {
	at      int64  // of the last good one
	failure string // if the last has failed
}

// New makes backups of a store. With a directory, the caller must run [Backups.KeepDaily].
func New(s store.Store, dir string, log zerolog.Logger) *Backups {
	b := &Backups{dir: dir, log: log}
	b.store, _ = s.(*embedded.Store)
	b.open, b.shut = context.WithCancel(context.Background())
	return b
}

// Close ends the backups that were asked for. It does not wait for them.
func (b *Backups) Close() { b.shut() }

// Status does not wait for a backup.
func (b *Backups) Status() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	status := Status{Downloadable: b.store != nil, Dir: b.dir, At: b.daily.at, Error: b.daily.failure}
	if b.dir == "" {
		status.At = b.requested.at
	}
	status.Error = cmp.Or(status.Error, b.requested.failure)
	return status
}

// Available gives the reason why [Backups.Write] would be refused just now, or nil.
func (b *Backups) Available() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.refusal()
}

// refusal is for a caller that holds mu.
func (b *Backups) refusal() error {
	switch {
	case b.store == nil:
		return ErrOnRedis
	case b.running == maxAtOnce:
		return errMany
	}
	return nil
}

// UntilClose gives a context that also ends when the node closes.
func (b *Backups) UntilClose(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(b.open, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// Write writes a backup with every change that was acknowledged before the call.
func (b *Backups) Write(ctx context.Context, to io.Writer) error {
	if err := b.begin(); err != nil {
		return err
	}
	defer b.end()
	ctx, cancel := b.UntilClose(ctx)
	defer cancel()
	receiver := &watchedWriter{to: to}
	err := write(ctx, b.store, receiver)
	switch {
	case err == nil:
		b.succeeded(&b.requested, b.store.Now())
	case b.open.Err() != nil:
		return errClosed
	case ctx.Err() == nil && !receiver.failed: // a client that hangs up says nothing of the store
		b.failed(&b.requested, err)
	}
	return err
}

func (b *Backups) begin() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	err := b.refusal()
	if err == nil {
		b.running++
	}
	return err
}

func (b *Backups) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.running--
}

// succeeded shows that the store can be read, whichever kind of backup it was.
func (b *Backups) succeeded(kind *outcome, at int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	*kind, b.requested.failure = outcome{at: at}, ""
}

func (b *Backups) failed(kind *outcome, err error) {
	b.log.Error().Err(err).Msg("a backup failed")
	b.mu.Lock()
	defer b.mu.Unlock()
	kind.failure = err.Error()
}

// watchedWriter tells a receiver's failure from the store's.
type watchedWriter struct {
	to     io.Writer
	failed bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	w.failed = w.failed || err != nil
	return n, err
}
