package testbed

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	conf := filepath.Join(s.watcher.Dir, "sentinel.conf")
	Must(t, os.WriteFile(conf, fmt.Appendf(nil, `
		bind 127.0.0.1
		port %s
		sentinel monitor parlor 127.0.0.1 %s 1
		sentinel down-after-milliseconds parlor 1000
	`, port(s.watcher.Addr), port(s.Master.Addr)), 0o600))
	s.watcher.Process = Start(t, redisServer(), conf, "--sentinel")
	s.watcher.awaitUp(func() bool {
		return listens(s.watcher.Addr) && s.watcher.Says("master-link-status:ok", "SENTINEL", "REPLICAS", "parlor")
	})
	return s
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

	flags []string
}

// StartCluster returns once every slot is served.
func StartCluster(t testing.TB, flags ...string) *Cluster {
	t.Helper()
	const slots, shards = 16384, 3
	c := &Cluster{flags: flags}
	for i := range shards {
		shard := c.startMember(t)
		shard.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/shards, (i+1)*slots/shards-1)
		c.Shards = append(c.Shards, shard)
	}
	for _, shard := range c.Shards {
		Eventually(t, "the cluster to form", func() bool { return shard.Says("cluster_state:ok", "CLUSTER", "INFO") })
	}
	return c
}

func (c *Cluster) startMember(t testing.TB) *Redis {
	t.Helper()
	bus := port(FreeAddr(t))
	member := StartRedis(t, append([]string{"--cluster-enabled", "yes", "--cluster-port", bus}, c.flags...)...)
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

// URL is the value for --redis.
func (c *Cluster) URL() string {
	var addrs []string
	for _, shard := range c.Shards {
		addrs = append(addrs, shard.Addr)
	}
	return "redis+cluster://" + strings.Join(addrs, ",")
}

// SecureRedis speaks only TLS, and admits only the user in its URL.
type SecureRedis struct {
	*Redis
	Password string
	// CA is the value for --redis-ca.
	CA string
}

// StartSecureRedis gives its user every key and channel under the default
// prefix, and no command that Redis calls dangerous but INFO.
func StartSecureRedis(t testing.TB) *SecureRedis {
	t.Helper()
	const password = "correct-horse-battery"
	cert := newCertificate(t)
	r := newRedis(t, nil)
	r.flags = []string{
		"--port", "0", "--tls-port", port(r.Addr), "--tls-auth-clients", "no",
		"--tls-cert-file", cert.file, "--tls-key-file", cert.keyFile,
		"--user", "default", "off",
		"--user", "parlor", "on", ">" + password, "~parlor:*", "&parlor:*", "+@all", "-@dangerous", "+info",
	}
	r.admin.Username, r.admin.Password, r.admin.TLSConfig = "parlor", password, cert.trust
	r.start(t)
	return &SecureRedis{Redis: r, Password: password, CA: cert.file}
}

// URL is the value for --redis.
func (r *SecureRedis) URL() string { return "rediss://parlor:" + r.Password + "@" + r.Addr }
