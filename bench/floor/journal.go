package main

import (
	"context"
	"encoding/binary"
	"log"
	"strconv"

	"github.com/cockroachdb/pebble/v2"
	"github.com/redis/go-redis/v9"
)

type entry struct {
	room   string
	seq    int
	event  text
	stored chan struct{}
}

// A journal stores together all the entries that arrived during its last commit.
type journal chan *entry

type commitFunc func(batch []*entry) error

func startJournal(commit commitFunc) journal {
	j := make(journal, 4096)
	go func() {
		var batch []*entry
		for first := range j {
			batch = append(batch[:0], first)
			for len(j) > 0 {
				batch = append(batch, <-j)
			}
			if err := commit(batch); err != nil {
				log.Fatal(err)
			}
			for _, e := range batch {
				e.stored <- struct{}{}
			}
		}
	}()
	return j
}

func (j journal) append(e *entry) {
	j <- e
	<-e.stored
}

func openPebble(dir string) (commitFunc, error) {
	db, err := pebble.Open(dir, &pebble.Options{})
	if err != nil {
		return nil, err
	}
	var key []byte
	return func(entries []*entry) error {
		batch := db.NewBatch()
		defer batch.Close()
		for _, e := range entries {
			key = binary.BigEndian.AppendUint64(append(key[:0], e.room...), uint64(e.seq))
			if err := batch.Set(key, e.event, nil); err != nil {
				return err
			}
		}
		return batch.Commit(pebble.Sync)
	}, nil
}

// fencedAppend is the cheapest append that is safe among several nodes: the first writer owns the room, and the stream
// refuses a seq that it has had. It tells no other node.
const fencedAppend = `
if ARGV[2] == '1-0' then redis.call('SET', KEYS[1], ARGV[1], 'NX') end
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return redis.error_reply('not the owner') end
redis.call('XADD', KEYS[2], ARGV[2], 'e', ARGV[3])
return 1`

func openRedis(url string) (commitFunc, error) {
	ctx := context.Background()
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, err
	}
	client := redis.NewClient(options)
	script, err := client.ScriptLoad(ctx, fencedAppend).Result()
	if err != nil {
		return nil, err
	}
	return func(entries []*entry) error {
		pipe := client.Pipeline()
		for _, e := range entries {
			keys := []string{"{" + e.room + "}:owner", "{" + e.room + "}:journal"}
			pipe.EvalSha(ctx, script, keys, "floor", strconv.Itoa(e.seq)+"-0", []byte(e.event))
		}
		_, err := pipe.Exec(ctx)
		return err
	}, nil
}
