package migrate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/migrate/olddata"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

const formatKey = "parlor:{hub}:format"

// opening starts a node, and gives a function that waits for its store.
func opening(t *testing.T, cfg Config) func() store.Store {
	var s store.Store
	var err error
	var running sync.WaitGroup
	running.Go(func() { s, err = Open(t.Context(), cfg) })
	t.Cleanup(func() {
		running.Wait()
		if err == nil {
			testbed.Must(t, s.Close())
		}
	})
	return func() store.Store {
		running.Wait()
		testbed.Must(t, err)
		return s
	}
}

func wantStandings(t *testing.T, s store.Store) {
	t.Helper()
	matches, all := parts(s)
	want(t, "a standing", must(all.Leaderboard(olddata.Game))[0].Tally, "{10 10 0}")
	want(t, "a history", len(must(matches.History("old0", "", false)).Matches), "20")
}

func TestANodeWaitsUntilTheOlderOnesHaveStopped(t *testing.T) {
	t.Parallel()
	server, log := startRedis(t), &logbook{}
	testbed.Must(t, olddata.Many(100).WriteRedis(server.Client()))
	server.Do("SET", formatKey, 1)
	beat := func(serial int) { server.Do("HSET", "parlor:{hub}:nodes", "older", fmt.Sprint("1 1 ", serial)) }
	beat(0)

	opened := opening(t, log.of(inRedis(server.URL())))
	for serial := range 2 * deadAfter / lookEvery {
		beat(int(serial))
		time.Sleep(lookEvery)
	}
	want(t, "the words on waiting", log.count("no node of an earlier release is alive") > 0, "true")
	want(t, "the version and the nodes", server.Do("GET", formatKey)+" "+server.Do("HKEYS", "parlor:{hub}:nodes"), "1 [older]")

	wantStandings(t, opened())
	want(t, "the version and its life", server.Do("GET", formatKey)+" "+server.Do("TTL", formatKey), "2 -1")
}

func TestOneOfSeveralNodesMigratesAndNoneServesBefore(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) (string, goredis.UniversalClient){
		"cluster": func(t *testing.T) (string, goredis.UniversalClient) {
			cluster := testbed.StartCluster(t, "--appendfsync", "no")
			return cluster.URL(), goredis.NewClusterClient(&goredis.ClusterOptions{Addrs: []string{cluster.Shards[0].Addr}})
		},
		"sentinel": func(t *testing.T) (string, goredis.UniversalClient) {
			sentinel := testbed.StartSentinel(t)
			return sentinel.URL(), goredis.NewClient(&goredis.Options{Addr: sentinel.Master.Addr})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, client := start(t)
			defer client.Close()
			testbed.Must(t, olddata.Many(2000).WriteRedis(client))
			log := &logbook{}
			var nodes sync.WaitGroup
			for range 3 {
				nodes.Go(func() {
					s := must(Open(t.Context(), log.of(inRedis(url))))
					defer s.Close()
					want(t, "the old filings that a node finds", client.Exists(t.Context(), "parlor:"+filingsKey).Val(), "0")
					wantStandings(t, s)
				})
			}
			nodes.Wait()
			want(t, "the migrations", log.count("migrating the store;"), "1")
		})
	}
}

func TestANodeTakesOverFromOneThatDied(t *testing.T) {
	t.Parallel()
	server, log := startRedis(t), &logbook{}
	testbed.Must(t, olddata.Many(100).WriteRedis(server.Client()))
	_, err := Open(&failing{Context: context.Background(), after: 4}, inRedis(server.URL()))
	want(t, "the first node was stopped", errors.Is(err, context.Canceled), "true")
	want(t, "the version, which an earlier release refuses", server.Do("GET", formatKey), "2")
	const lease = "parlor:{document:" + leaseKey + "}:data"
	server.Do("SET", lease, "dead")

	opened := opening(t, log.of(inRedis(server.URL())))
	testbed.Eventually(t, "the node to wait", func() bool { return log.count("waiting for another node") > 0 })
	server.Do("PEXPIRE", lease, 1)
	wantStandings(t, opened())
}

func TestAMigrationRidesOutARestartOfRedis(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	testbed.Must(t, olddata.Many(1000).WriteRedis(server.Client()))
	cfg, reached, restarted := inRedis(server.URL()), make(chan bool), make(chan bool)
	pause := sync.OnceFunc(func() {
		close(reached)
		<-restarted
	})
	cfg.Store.Log = cfg.Store.Log.Level(0).Output(onLine(func(line string) {
		if strings.Contains(line, `"standings"`) {
			pause()
		}
	}))
	opened := opening(t, cfg)
	<-reached
	server.Restart()
	close(restarted)
	wantStandings(t, opened())
}

func TestARedisThatHoldsOnlyOthersDataNeedsNoMigration(t *testing.T) {
	t.Parallel()
	server, log := startRedis(t), &logbook{}
	testbed.Must(t, olddata.Many(100).WriteRedis(server.Client()))
	before := dumpRedis(server.Client())
	cfg := log.of(inRedis(server.URL()))
	cfg.RedisPrefix = "parlor:test"

	open(t, cfg)

	before["test:{hub}:format"] = "2 expires:false"
	want(t, "the keys", dumpRedis(server.Client()), fmt.Sprint(before))
	want(t, "the words on migrating", log.count("migrat"), "0")
}

func TestJobsOnRedisNoLongerExpire(t *testing.T) {
	t.Parallel()
	server := startRedis(t)
	later := store.Job{Kind: "OnEnd", Key: "later", At: ago(-time.Hour)}
	testbed.Must(t, olddata.Data{Jobs: []store.Job{later, {Kind: "OnEnd", Key: "now", At: 1}}}.WriteRedis(server.Client()))
	s := open(t, inRedis(server.URL()))
	want(t, "the jobs that are due", keysOfJobs(s, "OnEnd"), "[now]")
	want(t, "the life of the index", server.Do("TTL", "parlor:{hub}:due:OnEnd"), "-1")
}

func TestEvenTheShortestStopForAnUpgradeIsAGap(t *testing.T) {
	t.Parallel()
	server := startRedis(t)
	server.Do("SET", formatKey, 1)
	server.Do("SET", "parlor:{hub}:service", fmt.Sprint(ago(-time.Hour), " 1")) // as if a node had served just now, and always
	room := open(t, inRedis(server.URL())).Attach("AAAAAA", deaf{})
	defer room.Close()
	want(t, "there was a gap", must(room.Sync(0, store.Viewers{})).Gap >= ago(0), "true")
}
