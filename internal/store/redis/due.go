package redis

import (
	"context"
	"slices"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

// adoptedFor is less than the index outlasts its last key.
const adoptedFor = 4 * time.Minute

// Schedule implements [store.Due].
func (s *Store) Schedule(kind, key string, at int64) error {
	return s.doAll(s.scheduling(kind, key, at))
}

func (s *Store) scheduling(kind, key string, at int64) *call {
	return dueScript.with(1, s.hub("due:"+kind), "schedule", key, at, store.JournalLife.Milliseconds())
}

// Claim implements [store.Due].
func (s *Store) Claim(kind string, n int, lease time.Duration) ([]string, error) {
	got, err := s.do(dueScript.with(1, s.hub("due:"+kind), "claim", n, lease.Milliseconds()))
	return got.texts(), err
}

// Done implements [store.Due].
func (s *Store) Done(kind, key string) { s.send(command("zrem", s.hub("due:"+kind), key)) }

// Adopt implements [store.Due]. It has work at the first start, and again whenever
// a node of the first release has come or gone, so it notes which of those it saw.
// It has work too after no node has run for so long that the index may have expired.
func (s *Store) Adopt(kind string, stop <-chan struct{}) error {
	peers, err := s.peers()
	if err != nil {
		return err
	}
	released := []string{"nodes"}
	for node, games := range peers {
		if games == unstated {
			released = append(released, node)
		}
	}
	slices.Sort(released)
	mark, seen := s.hub("adopted:"+kind), strings.Join(released, " ")
	noted, err := s.do(command("get", mark))
	if err == nil && noted.text() != seen {
		err = s.eachMaster(func(ctx context.Context, master *goredis.Client) error { return s.adoptFrom(ctx, master, kind, stop) })
	}
	if err != nil {
		return err
	}
	return s.doAll(command("set", mark, seen, "px", adoptedFor.Milliseconds()))
}

func (s *Store) eachMaster(do func(context.Context, *goredis.Client) error) error {
	client := s.readClient()
	if cluster, ok := client.(*goredis.ClusterClient); ok {
		return cluster.ForEachMaster(context.Background(), do)
	}
	return do(context.Background(), client.(*goredis.Client))
}

func (s *Store) adoptFrom(ctx context.Context, master *goredis.Client, kind string, stop <-chan struct{}) error {
	pattern := s.key("room", "*", "journal")
	before, after, _ := strings.Cut(pattern, "*")
	for cursor := uint64(0); ; {
		select {
		case <-stop:
			return errClosed
		default:
		}
		keys, next, err := master.Scan(ctx, cursor, pattern, 1000).Result()
		if err != nil {
			return err
		}
		var calls []*call
		for _, key := range keys {
			calls = append(calls, s.scheduling(kind, key[len(before):len(key)-len(after)], s.Now()))
		}
		if err := s.doAll(calls...); err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}
