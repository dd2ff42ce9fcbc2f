package redis

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

const (
	// readConns is how many reads may be under way on one master.
	readConns = 16
	// readBatch is how many calls of one read share a round trip, and so its timeout.
	readBatch = 128
)

// reader has the connections for reads. Nothing probes them, so after a gap they may be
// dead without a sign, or lead to a master that has been replaced. It then starts again.
type reader struct {
	options goredis.UniversalOptions

	// Guarded by mu.
	mu     sync.Mutex
	client goredis.UniversalClient
	gaps   int // of this node's, how many came before client
}

func (r *reader) open(options goredis.UniversalOptions) {
	options.PoolSize, options.ConnMaxIdleTime = readConns, time.Minute
	options.MaxRetries = 1 // an idle connection may have been cut, and a read is safe to repeat
	r.options, r.client = options, goredis.NewUniversalClient(&options)
}

func (r *reader) close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.gaps = math.MaxInt
	return r.client.Close()
}

func (s *Store) readClient() goredis.UniversalClient {
	r := &s.reader
	gaps, _ := s.service()
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.client; gaps > r.gaps {
		r.client, r.gaps = goredis.NewUniversalClient(new(r.options)), gaps
		s.running.Go(func() {
			s.pause(callTimeout) // for the reads that are under way
			_ = old.Close()
		})
	}
	return r.client
}

// readAll is doAll for calls that only read or delete, which a full Redis still
// takes. They go over connections of their own, so a slow one does not delay the
// rooms, and its failure is not an outage. Each is left with its reply or its error.
func (s *Store) readAll(calls ...*call) error {
	var outage error
	for batch := range slices.Chunk(calls, readBatch) {
		var sendable []*call
		for _, c := range batch {
			if c.err = cmp.Or(outage, s.unreachable(c.key())); c.err == nil {
				sendable = append(sendable, c)
			}
		}
		outage = cmp.Or(outage, roundTrip(s.readClient(), sendable))
	}
	for _, c := range calls {
		if c.err != nil {
			return store.Unavailable(c.err)
		}
	}
	return nil
}

// unreachable gives the reason why a key's master does not answer. One that only refuses writes does.
func (s *Store) unreachable(key string) error {
	if _, down := s.connState(key); !isReply(down) {
		return down
	}
	return nil
}

func (s *Store) read(c *call) (reply, error) {
	err := s.readAll(c)
	return c.reply, err
}
