package testbed

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// Sentinel is a master, its replica and the sentinel that watches them.
type Sentinel struct {
	Master, Replica *Redis
	// Replication carries the master's writes to the replica.
	Replication *Relay

	watcher *Redis
}

// StartSentinel returns once the replica could take over, which it does when
// the master has been silent for a second.
func StartSentinel(t testing.TB) *Sentinel {
	t.Helper()
	s := &Sentinel{Master: StartRedis(t)}
	s.Replica = StartRedis(t)
	s.Replication = StartRelay(t, s.Master.Addr)
	s.Replica.Do("REPLICAOF", "127.0.0.1", port(s.Replication.Addr))
	Eventually(t, "the replica to catch up", func() bool {
		return s.Replica.Says("master_link_status:up", "INFO", "replication")
	})

	s.watcher = newRedis(t, nil)
	s.watcher.startWatching(t, s.Master)
	s.watcher.awaitUp(func() bool { return s.watcher.Says("master-link-status:ok", "SENTINEL", "REPLICAS", "parlor") })
	return s
}

// startWatching starts r as a sentinel.
func (r *Redis) startWatching(t testing.TB, master *Redis) {
	t.Helper()
	conf := WriteTemp(t, "sentinel.conf", fmt.Appendf(nil, `
		bind 127.0.0.1
		port %s
		sentinel monitor parlor 127.0.0.1 %s 1
		sentinel down-after-milliseconds parlor 1000
	`, port(r.Addr), port(master.Addr)))
	r.Process = Start(t, append([]string{redisServer(), conf, "--sentinel"}, r.flags...)...)
	r.awaitUp(func() bool { return listens(r.Addr) })
}

// URL is the value for --redis.
func (s *Sentinel) URL() string { return "redis+sentinel://" + s.watcher.Addr + "/parlor" }

// FailOver kills the master and waits until the replica has taken its place.
func (s *Sentinel) FailOver() {
	s.watcher.t.Helper()
	s.Master.Kill()
	s.AwaitPromotion()
}

// AwaitPromotion waits until the replica is the master.
func (s *Sentinel) AwaitPromotion() {
	s.watcher.t.Helper()
	Eventually(s.watcher.t, "the replica's promotion", func() bool {
		return s.watcher.Says(port(s.Replica.Addr), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "parlor")
	})
}

// Cluster is a Redis Cluster of three masters.
type Cluster struct {
	Shards []*Redis

	start func(flags ...string) *Redis
}

// StartCluster returns once every slot is served.
func StartCluster(t testing.TB, flags ...string) *Cluster {
	t.Helper()
	return StartClusterAhead(t, 0, flags...)
}

// StartClusterAhead is StartCluster with the clocks of [StartRedisAhead].
func StartClusterAhead(t testing.TB, ahead time.Duration, flags ...string) *Cluster {
	t.Helper()
	return formCluster(t, func(own ...string) *Redis { return StartRedisAhead(t, ahead, append(own, flags...)...) })
}

func formCluster(t testing.TB, start func(flags ...string) *Redis) *Cluster {
	t.Helper()
	const slots, shards = 16384, 3
	c := &Cluster{start: start}
	for i := range shards {
		shard := c.startMember(t)
		shard.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/shards, (i+1)*slots/shards-1)
		c.Shards = append(c.Shards, shard)
	}
	c.awaitWhole(t)
	return c
}

// awaitWhole waits until every shard serves, and knows who has each slot. Without
// cluster-require-full-coverage, a shard says that it is well before it knows the others.
func (c *Cluster) awaitWhole(t testing.TB) {
	t.Helper()
	Eventually(t, "the cluster to be whole", func() bool {
		return !slices.ContainsFunc(c.Shards, func(shard *Redis) bool {
			return !shard.Says("cluster_state:ok\r\ncluster_slots_assigned:16384\r\ncluster_slots_ok:16384\r\n", "CLUSTER", "INFO")
		})
	})
}

func (c *Cluster) startMember(t testing.TB) *Redis {
	t.Helper()
	bus := port(FreeAddr(t))
	member := c.start("--cluster-enabled", "yes", "--cluster-port", bus)
	for _, shard := range c.Shards {
		shard.Do("CLUSTER", "MEET", "127.0.0.1", port(member.Addr), bus)
	}
	return member
}

// AddReplica gives a shard a replica, and returns once that could take over.
func (c *Cluster) AddReplica(shard *Redis) *Redis {
	t := shard.t
	t.Helper()
	replica, master := c.startMember(t), shard.Do("CLUSTER", "MYID")
	Eventually(t, "the replica to meet its master", func() bool { return replica.Says("OK", "CLUSTER", "REPLICATE", master) })
	Eventually(t, "the replica to catch up", func() bool { return replica.Says("master_link_status:up", "INFO", "replication") })
	for _, voter := range c.Shards {
		Eventually(t, "the shards to know the replica", func() bool { return voter.Says(replica.Addr, "CLUSTER", "REPLICAS", master) })
	}
	return replica
}

// ShardOf gives the shard that has a key.
func (c *Cluster) ShardOf(key string) *Redis {
	return c.Shards[slices.IndexFunc(c.Shards, func(shard *Redis) bool { return shard.Says("1", "EXISTS", key) })]
}

// Other gives a shard that is not this one.
func (c *Cluster) Other(shard *Redis) *Redis {
	return c.Shards[(slices.Index(c.Shards, shard)+1)%len(c.Shards)]
}

// Move puts a key's slot on a shard.
func (c *Cluster) Move(key string, to *Redis) {
	if c.ShardOf(key) != to {
		c.beginMove(key, to)()
	}
}

// BeginMove starts to move a key's slot to another shard, and moves that key
// alone. The function that it gives moves the rest.
func (c *Cluster) BeginMove(key string) (finish func()) {
	return c.beginMove(key, c.Other(c.ShardOf(key)))
}

func (c *Cluster) beginMove(key string, to *Redis) (finish func()) {
	from := c.ShardOf(key)
	slot, target := from.Do("CLUSTER", "KEYSLOT", key), to.Do("CLUSTER", "MYID")
	migrate := func(key string) { from.Do("MIGRATE", "127.0.0.1", port(to.Addr), key, 0, Patience.Milliseconds()) }
	to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID"))
	from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", target)
	migrate(key)
	return func() {
		for key := range strings.FieldsSeq(strings.Trim(from.Do("CLUSTER", "GETKEYSINSLOT", slot, 1000), "[]")) {
			migrate(key)
		}
		to.Do("CLUSTER", "SETSLOT", slot, "NODE", target)
		for _, shard := range c.Shards {
			shard.Do("CLUSTER", "SETSLOT", slot, "NODE", target)
		}
	}
}

// URL is the value for --redis.
func (c *Cluster) URL() string {
	var addrs []string
	for _, shard := range c.Shards {
		addrs = append(addrs, shard.Addr)
	}
	return "redis+cluster://" + strings.Join(addrs, ",")
}
