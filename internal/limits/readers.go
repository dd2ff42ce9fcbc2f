package limits

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/internal/protocol"
)

// A request that reads records holds them in memory until its answer has been taken.
// So only so many are served at once, and a few slow readers at one address cannot hold up the rest.
const (
	maxReaders        = 64
	maxAddressReaders = 16
	// readerPatience leaves time to answer before the server gives up on a request.
	readerPatience = 25 * time.Second
)

// ErrManyReaders refuses a request whose turn to read records did not come in time.
var ErrManyReaders = protocol.Unavailable.Limitf("for records and replays: add a node, or a cache in front", "too many are reading records just now; try again in a moment")

// Read waits for the address's turn to read records, and then runs read. The context that read gets limits its further waits.
func (l *Limiter) Read(ctx context.Context, from *Address, read func(context.Context) error) error {
	return inTurn(ctx, []*semaphore.Weighted{from.readers, l.readers}, read)
}

// inTurn runs read once it has a place in each of the queues.
func inTurn(ctx context.Context, queues []*semaphore.Weighted, read func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, readerPatience)
	defer cancel()
	for _, readers := range queues {
		if readers.Acquire(ctx, 1) != nil {
			return ErrManyReaders
		}
		defer readers.Release(1)
	}
	return read(ctx)
}

// TryRead runs read unless it would have to wait for other readers.
func (l *Limiter) TryRead(read func()) {
	if l.readers.TryAcquire(1) {
		defer l.readers.Release(1)
		read()
	}
}

// addressTurns gives an address its own share of a node's turns, or all of them if addresses have no limits.
func addressTurns(cfg Config, share, all int64) *semaphore.Weighted {
	if cfg.PeoplePerAddress == 0 {
		return semaphore.NewWeighted(all)
	}
	return semaphore.NewWeighted(share)
}
