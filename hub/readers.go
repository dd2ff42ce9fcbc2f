package hub

import (
	"context"
	"net/http"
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

var errManyReaders = protocol.Unavailable.Limitf("for records and replays: add a node, or a cache in front", "too many are reading records just now; try again in a moment")

// asReader has a request wait for its turn to read records.
func (h *Hub) asReader(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), readerPatience)
		defer cancel()
		for _, readers := range []*semaphore.Weighted{h.address(r).readers, h.readers} {
			if readers.Acquire(ctx, 1) != nil {
				return errManyReaders
			}
			defer readers.Release(1)
		}
		return serve(w, r.WithContext(ctx))
	}
}

func newAddressReaders(limits Limits) *semaphore.Weighted {
	if limits.PeoplePerAddress == 0 {
		return semaphore.NewWeighted(maxReaders)
	}
	return semaphore.NewWeighted(maxAddressReaders)
}
