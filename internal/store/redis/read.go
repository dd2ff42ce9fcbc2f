package redis

import (
	"cmp"
	"slices"

	goredis "github.com/redis/go-redis/v9"
)

const (
	// readConns is how many reads may be under way on one master.
	readConns = 16
	// readBatch is how many calls of one read share a round trip, and so its timeout.
	readBatch = 128
)

func newReader(options goredis.UniversalOptions) goredis.UniversalClient {
	options.PoolSize = readConns
	options.MaxRetries = 1 // an idle connection may have been cut, and a read is safe to repeat
	return goredis.NewUniversalClient(&options)
}

// readAll is doAll for calls that only read. They go over connections of their
// own, so a slow one does not delay the rooms, and its failure is not an outage.
// Every call is left with its reply or its error.
func (s *Store) readAll(calls ...*call) (err error) {
	for batch := range slices.Chunk(calls, readBatch) {
		var sendable []*call
		for _, c := range batch {
			if _, down := s.connState(c.key()); down != nil || err != nil {
				c.err = cmp.Or(down, err)
			} else {
				sendable = append(sendable, c)
			}
		}
		err = cmp.Or(err, exchange(s.reader, sendable))
	}
	for _, c := range calls {
		err = cmp.Or(err, c.err)
	}
	return err
}

func (s *Store) read(c *call) (reply, error) {
	err := s.readAll(c)
	return c.reply, err
}
