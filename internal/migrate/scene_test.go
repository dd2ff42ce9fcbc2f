package migrate

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	goredis "github.com/redis/go-redis/v9"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/migrate/olddata"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

var quiet = store.Config{Log: zerolog.Nop(), OnOutage: func() {}}

func inDirectory(dir string) Config { return Config{Dir: dir, Store: quiet} }
func inRedis(url string) Config     { return Config{Redis: url, RedisPrefix: "parlor", Store: quiet} }

func startRedis(t testing.TB) *testbed.Redis { return testbed.StartRedis(t, "--appendfsync", "no") }

// stores has the ways to lay out data in format 1.
var stores = map[string]func(testing.TB, olddata.Data) Config{
	"directory": func(t testing.TB, data olddata.Data) Config {
		dir := t.TempDir()
		testbed.Must(t, data.WriteDirectory(dir))
		return inDirectory(dir)
	},
	"redis": func(t testing.TB, data olddata.Data) Config {
		server := startRedis(t)
		testbed.Must(t, data.WriteRedis(server.Client()))
		return inRedis(server.URL())
	},
}

// afterMigrating runs a test on each kind of store, once it has migrated this data.
func afterMigrating(t *testing.T, data olddata.Data, test func(*testing.T, store.Store)) {
	t.Parallel()
	for name, write := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, write(t, data)))
		})
	}
}

func open(t *testing.T, cfg Config) store.Store {
	t.Helper()
	s, err := Open(t.Context(), cfg)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want(t *testing.T, what string, got any, text string) {
	t.Helper()
	if printed := fmt.Sprint(got); printed != text {
		t.Errorf("%s: got %s, want %s", what, printed, text)
	}
}

// keysOfJobs claims those of one kind that are due.
func keysOfJobs(s store.Store, kind string) (keys []string) {
	for _, job := range must(s.Claim(map[string]int{kind: 100}, 0)) {
		keys = append(keys, job.Key)
	}
	return keys
}

// logbook keeps what a migration logs.
type logbook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logbook) count(text string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), text)
}

func (l *logbook) of(cfg Config) Config {
	cfg.Store.Log = zerolog.New(l)
	return cfg
}

// dumpDirectory gives each key with its value.
func dumpDirectory(t *testing.T, dir string) map[string]string {
	t.Helper()
	s, dump := must(embedded.Open(dir, quiet)), map[string]string{}
	for letter := 'A'; letter <= 'z'; letter++ {
		testbed.Must(t, s.Raw().Scan(string(letter)+"/", func(page []embedded.Pair) error {
			for _, pair := range page {
				dump[pair.Key] = pair.Value
			}
			return nil
		}))
	}
	testbed.Must(t, s.Close())
	return dump
}

var passing = regexp.MustCompile(`\{probe:|\{hub\}:(nodes|listings|service|online|names|players:)|:replicated$`)

// dumpRedis gives each key with its value, and with whether it expires. It leaves out what every node restates, and times to the millisecond.
func dumpRedis(shards ...*goredis.Client) map[string]string {
	ctx, dump := context.Background(), map[string]string{}
	for _, shard := range shards {
		for _, key := range must(shard.Keys(ctx, "*").Result()) {
			if passing.MatchString(key) {
				continue
			}
			var value any
			switch shard.Type(ctx, key).Val() {
			case "string":
				value = shard.Get(ctx, key).Val()
			case "list":
				value = shard.LRange(ctx, key, 0, -1).Val()
			case "hash":
				value = shard.HGetAll(ctx, key).Val()
			case "zset":
				members := map[string]bool{}
				for _, member := range shard.ZRange(ctx, key, 0, -1).Val() {
					members[member] = true
				}
				value = members
			}
			dump[strings.TrimPrefix(key, "parlor:")] = fmt.Sprint(value, " expires:", shard.TTL(ctx, key).Val() >= 0)
		}
	}
	return dump
}
