//go:build integration

package redis

import (
	"slices"
	"testing"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

// openWithNoOutage opens a store, and fails the test if that reports an outage.
func openWithNoOutage(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(url, "parlor", nil, store.Config{
		Log:      zerolog.New(zerolog.NewTestWriter(t)),
		OnOutage: func() { t.Error("the store reports an outage") },
	})
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

func TestAReadThatTimesOutIsNoOutage(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	s := openWithNoOutage(t, server.URL())
	failed := make(chan error, 1)

	go func() { failed <- s.readAll(command("blpop", s.hub("nothing"), 0)) }()
	testbed.Eventually(t, "the read to block", func() bool { return server.Says("blocked_clients:1", "INFO", "clients") })

	testbed.Must(t, s.doAll(command("set", s.hub("something"), 1)))
	if <-failed == nil {
		t.Error("a read with no reply gives no error")
	}
	testbed.Must(t, s.Ready())
}

func TestADamagedValueIsNoOutage(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	s := openWithNoOutage(t, server.URL())
	for _, damage := range [][]any{{"SET", s.hub("queue"), "text"}, {"HSET", s.hub("queue"), "ada", "not JSON"}} {
		server.Do("DEL", s.hub("queue"))
		server.Do(damage...)
		if _, err := s.Census(); err == nil {
			t.Errorf("there is no error after %v", damage)
		}
	}
}

func TestACallWaitsForItsSlotToBeMoved(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t)
	s := openWithNoOutage(t, cluster.URL())
	gone, left := s.key("room", "A", "gone"), s.key("room", "A", "left")
	testbed.Must(t, s.doAll(command("mset", gone, 1, left, 1)))
	finishMove := cluster.BeginMove(gone)

	// These share a round trip, which go-redis would repeat whole.
	both, count := command("exists", gone, left), command("incr", left)
	testbed.Must(t, roundTrip(s.client, []*call{both, count}))
	if !isSlotMoving(both.err) || count.reply.int() != 2 {
		t.Fatalf("the first call gives %v, and the second counts to %d", both.err, count.reply.int())
	}

	patient := command("exists", gone, left)
	patient.resends = -100 // so that a busy machine has time to finish the move
	for _, shard := range cluster.Shards {
		shard.Do("CONFIG", "RESETSTAT")
	}
	s.send(patient)
	testbed.Eventually(t, "the call to be turned away", func() bool {
		return slices.ContainsFunc(cluster.Shards, func(shard *testbed.Redis) bool { return shard.Says("TRYAGAIN", "INFO", "errorstats") })
	})
	finishMove()
	if got, err := patient.wait(); got.int() != 2 {
		t.Errorf("the call gives %v and %v", got, err)
	}
}
