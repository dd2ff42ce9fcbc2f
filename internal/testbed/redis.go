package testbed

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// Redis is one Redis server with an append-only file.
type Redis struct {
	*Process
	Addr string
	Dir  string

	flags []string
	ahead time.Duration // how far its clock is
	admin redis.Options
}

// StartRedis starts an empty Redis; flags override the defaults. The variable
// TEST_REDIS_SERVER names another program to run, such as valkey-server.
func StartRedis(t testing.TB, flags ...string) *Redis {
	t.Helper()
	return StartRedisAhead(t, 0, flags...)
}

// StartRedisAhead is StartRedis with Redis's clock put forward, or back. That needs Linux.
func StartRedisAhead(t testing.TB, ahead time.Duration, flags ...string) *Redis {
	t.Helper()
	r := newRedis(t, flags)
	r.ahead = ahead
	r.start(t)
	return r
}

func newRedis(t testing.TB, flags []string) *Redis {
	t.Helper()
	addr := FreeAddr(t)
	return &Redis{Addr: addr, Dir: t.TempDir(), flags: flags, admin: redis.Options{Addr: addr, MaxRetries: -1}}
}

func redisServer() string { return cmp.Or(os.Getenv("TEST_REDIS_SERVER"), "redis-server") }

func (r *Redis) start(t testing.TB) {
	t.Helper()
	r.Process = Start(t, slices.Concat(r.withClock(t), []string{
		redisServer(), "--bind", "127.0.0.1", "--port", port(r.Addr), "--dir", r.Dir,
		"--save", "", "--appendonly", "yes", "--appendfsync", "always", "--repl-diskless-sync-delay", "0",
	}, r.flags)...)
	r.awaitUp(func() bool { return listens(r.Addr) && r.Says("PONG", "PING") })
}

// URL is the value for --redis.
func (r *Redis) URL() string { return "redis://" + r.Addr }

// Restart kills Redis if it still runs, and starts it again with the data in Dir.
func (r *Redis) Restart() {
	r.t.Helper()
	r.Kill()
	r.start(r.t)
}

// RestartLater is Restart with Redis's clock, and so that of every room, put forward. It needs Linux.
func (r *Redis) RestartLater(by time.Duration) {
	r.t.Helper()
	r.ahead += by
	r.Restart()
}

// withClock gives the variables that put Redis's clock ahead.
func (r *Redis) withClock(t testing.TB) []string {
	if r.ahead == 0 {
		return nil
	}
	if runtime.GOOS != "linux" {
		t.Skip("setting the clock of Redis needs Linux")
	}
	found, _ := filepath.Glob("/usr/lib/*/faketime/libfaketime.so.1")
	if len(found) == 0 {
		t.Fatal("libfaketime is not installed; run make tools")
	}
	// libc comes before Redis's own allocator, which would ask the time before faketime is ready.
	return []string{"LD_PRELOAD=" + found[0] + " libc.so.6", fmt.Sprintf("FAKETIME=%+.0f", r.ahead.Seconds()), "FAKETIME_DONT_FAKE_MONOTONIC=1"}
}

// RestartEmpty is Restart without the data.
func (r *Redis) RestartEmpty() {
	r.t.Helper()
	r.Dir = r.t.TempDir()
	r.Restart()
}

// Client gives a client that is closed when the test ends.
func (r *Redis) Client() *redis.Client {
	options := r.admin
	client := redis.NewClient(&options)
	r.t.Cleanup(func() { client.Close() })
	return client
}

// Do runs a command that must succeed, and gives its reply as text.
func (r *Redis) Do(command ...any) string {
	r.t.Helper()
	reply, err := r.try(command)
	Must(r.t, err)
	return reply
}

// Says reports whether the reply to a command contains want.
func (r *Redis) Says(want string, command ...any) bool {
	reply, err := r.try(command)
	return err == nil && strings.Contains(reply, want)
}

func (r *Redis) try(command []any) (string, error) {
	options := r.admin
	client := redis.NewClient(&options)
	defer client.Close()
	reply, err := client.Do(context.Background(), command...).Result()
	return fmt.Sprint(reply), err
}
