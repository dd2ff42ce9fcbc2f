//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/testbed"
)

// storage is a store that a test can look into.
type storage struct {
	flags []string
	// dump gives each key and then its value, but for those of rooms and of pairings, which expire.
	dump func(node *testbed.Node) []string
}

func directoryStorage(t *testing.T, dir string) storage {
	return storage{[]string{"--data", dir}, func(node *testbed.Node) []string { return dumpDirectory(t, backUp(t, node)) }}
}

func redisStorage(t *testing.T, redis *testbed.Redis) storage {
	return storage{[]string{"--redis", redis.URL()}, func(*testbed.Node) []string { return dumpKeys(t, redis) }}
}

func clusterStorage(t *testing.T, cluster *testbed.Cluster) storage {
	return storage{[]string{"--redis", cluster.URL()}, func(*testbed.Node) []string { return dumpKeys(t, cluster.Shards...) }}
}

func onEachStorage(t *testing.T, test func(t *testing.T, s storage)) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) storage{
		"embedded": func(t *testing.T) storage { return directoryStorage(t, t.TempDir()) },
		"redis":    func(t *testing.T) storage { return redisStorage(t, testbed.StartRedis(t)) },
		"cluster":  func(t *testing.T) storage { return clusterStorage(t, testbed.StartCluster(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t))
		})
	}
}

type quiet struct{ pebble.Logger }

func (quiet) Infof(string, ...any) {}

func dumpDirectory(t *testing.T, dir string) (entries []string) {
	db, err := pebble.Open(filepath.Join(dir, "pebble"), &pebble.Options{ReadOnly: true, Logger: quiet{pebble.DefaultLogger}})
	testbed.Must(t, err)
	defer db.Close()
	it, err := db.NewIter(nil)
	testbed.Must(t, err)
	defer it.Close()
	for it.First(); it.Valid(); it.Next() {
		if key := string(it.Key()); !strings.HasPrefix(key, "j/") && !strings.HasPrefix(key, "u/") {
			entries = append(entries, key+" "+string(it.Value()))
		}
	}
	return entries
}

func dumpKeys(t *testing.T, shards ...*testbed.Redis) (entries []string) {
	for _, shard := range shards {
		client, ctx := shard.Client(), t.Context()
		keys, err := client.Keys(ctx, "*").Result()
		testbed.Must(t, err)
		for _, key := range slices.DeleteFunc(keys, regexp.MustCompile(`\{room:|\{hub\}:outcome:`).MatchString) {
			read := map[string][]any{
				"string": {"get", key}, "none": {"get", key}, "hash": {"hgetall", key}, "set": {"smembers", key},
				"zset": {"zrange", key, 0, -1}, "list": {"lrange", key, 0, -1},
			}[client.Type(ctx, key).Val()]
			entries = append(entries, fmt.Sprint(key, " ", client.Do(ctx, read...).Val()))
		}
		client.Close()
	}
	return entries
}

// holding gives the entries that match a pattern.
func (s storage) holding(node *testbed.Node, pattern string) []string {
	matches := regexp.MustCompile(pattern).MatchString
	return slices.DeleteFunc(s.dump(node), func(entry string) bool { return !matches(entry) })
}

// awaitNone waits until the store has nothing that matches a pattern.
func (s storage) awaitNone(t *testing.T, node *testbed.Node, pattern string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; outlast(300 * time.Millisecond) {
		left := s.holding(node, pattern)
		if len(left) == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the store still has %s:\n%s", pattern, strings.Join(left, "\n"))
		}
	}
}

// ratedTable has two players finish a rated match, and gives its id once it has counted.
func ratedTable(t *testing.T, site testbed.Site, winner, loser *testbed.Client) string {
	t.Helper()
	seats := []*testbed.Client{winner, loser}
	for _, player := range seats {
		player.Queue("chess").WantOK()
	}
	loser.Await("the pairing", testbed.State.Waiting)
	if winner.Await("the pairing", testbed.State.Waiting).You.Seat == 1 {
		slices.Reverse(seats)
	}
	testbed.StartMatch(seats...)
	seats[0].Move(0, "e2e4").WantOK()
	seats[1].Move(0, "e7e5").WantOK()
	loser.Resign().WantOK()
	match := winner.Await("the end", testbed.State.Finished).Match
	awaitJSON(t, site, "/api/matches/"+match+"/ratings")
	return match
}

func erase(t *testing.T, site testbed.Site, player *testbed.Client) {
	response, err := site.With("Authorization", "Bearer "+player.Token).Fetch(http.MethodDelete, "/api/me")
	if err != nil || response.Status != http.StatusNoContent {
		t.Errorf("erasing %s: %v %v", player.Name, response, err)
	}
}

func TestErasureLeavesNoTraceThroughAKill(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s storage) {
		first := testbed.StartNode(t, s.flags...)
		old := startTable(t, first.Site, first.Site, 0)
		old.finish(first.Site)
		oldMatch := old.ada.State().Match
		old.ada.Leave().WantOK() // and the next match takes its place in the room, which so cannot file it again
		kim := first.Hello(t, "Kim")
		kim.Join(old.room).WantOK()
		testbed.StartMatch(kim, old.lin)
		first.Stop()

		node := testbed.StartHastyNode(t, testbed.Waits{"settle": 2 * time.Second}, s.flags...)
		ada, lin := old.ada.Again(node.Site), old.lin.Again(node.Site)
		rated := ratedTable(t, node.Site, ada, lin)
		room := ada.State().Room
		kim = kim.Again(node.Site)
		kim.Join(ada.Create("hearts", testbed.Fields{"bots": 2, "public": true})).WantOK()
		testbed.StartMatch(ada, kim)
		traces := strings.Join([]string{ada.ID, lin.ID, `"Ada"`, `"Lin"`}, "|")
		wantEqual(t, "whether the store names them at first", len(s.holding(node, traces)) > 0, true)

		erased := make(chan struct{})
		go func() { defer close(erased); erase(t, node.Site, lin) }()
		erase(t, node.Site, ada)
		<-erased
		node.Restart()

		kim = kim.Again(node.Site)
		kim.Insist("join", testbed.Fields{"room": kim.Welcome.Get(`rooms.#(!="` + old.room + `")`).Str}).WantOK()
		stoodIn := kim.Await("the match with a stand-in", testbed.State.Playing).Match
		kim.Resign().WantOK()
		kim.Await("the end", testbed.State.Finished)
		kim.Watch(room).WantOK() // which files its match again
		s.awaitNone(t, node, traces)
		for _, match := range []string{oldMatch, rated, stoodIn} {
			record := node.Get(t, "/api/matches/"+match)
			wantText(t, record, "Deleted player")
			wantEqual(t, "the exit code of verify", testbed.Start(t, testbed.Binary(t), "verify", testbed.WriteTemp(t, "record.json", []byte(record))).ExitCode(), 0)
		}
		wantEqual(t, "the lines of charts and leaderboards", len(s.holding(node, "chart:|ratings:")), 0)
	})
}

func TestAVisitorLeavesNothingAndASecretIsNeverKept(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s storage) {
		node := testbed.StartHastyNode(t, testbed.Waits{"link": 3 * time.Second}, s.flags...)
		sam := node.Hello(t, "Sam")
		sam.Again(node.Site).Close()
		sam.Close()
		s.awaitNone(t, node, sam.ID+`|Sam|document:|index:|^[oi]/`)

		ada := node.Hello(t, "Ada")
		ratedTable(t, node.Site, ada, node.Hello(t, "Lin"))
		unused, used := ada.Send("link", nil).Get("code").Str, ada.Send("link", nil).Get("code").Str
		wantEqual(t, "the phone's player", node.Dial(t).Greet(testbed.Fields{"link": used}).ID, ada.ID)
		secrets := strings.Join([]string{ada.Token, unused, used}, "|")
		wantEqual(t, "the entries with a secret", len(s.holding(node, secrets)), 0)
		outlast(3 * time.Second)
		node.Dial(t).Send("hello", testbed.Fields{"link": unused}).WantError("bad_link")
		wantEqual(t, "the secret in the log", regexp.MustCompile(secrets).FindString(node.Output()), "")
	})
}

func TestKeepDropsAllThatAPlayerLeft(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s storage) {
		node := testbed.StartNode(t, s.flags...)
		ada, lin := node.Hello(t, "Ada"), node.Hello(t, "Lin")
		ratedTable(t, node.Site, ada, lin)
		startTable(t, node.Site, node.Site, 0).finish(node.Site)
		ada.Name = "Ada L."
		ada.Again(node.Site)
		wantEqual(t, "whether the store has her new name", len(s.holding(node, `"Ada L\."`)), 1)
		node.Stop()

		node = testbed.StartNode(t, append(s.flags, "--keep", "1s")...)
		s.awaitNone(t, node, `^(parlor:\{(document|index):|[oi]/)(player:|players|record:|rated:|chart:|ratings:|wins:|history:|public:|dates)`)
		for _, entry := range s.holding(node, `^(parlor:\{(document|index):|[oi]/)`) {
			if !regexp.MustCompile(`^[^ ]*(rooms|away|counted|boards):`).MatchString(entry) { // which expire by themselves
				t.Errorf("the store still has %s", entry)
			}
		}
	})
}

func TestAFullRedisServesPlayersAndKeepFreesIt(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	node := testbed.StartNode(t, "--redis", redis.URL())
	ada := node.Hello(t, "Ada")
	ratedTable(t, node.Site, ada, node.Hello(t, "Lin"))
	redis.Do("CONFIG", "SET", "maxmemory", 1)
	testbed.Eventually(t, "/readyz to fail", func() bool { return !node.Ready() })

	for _, path := range []string{"/api/players/" + ada.ID, "/api/ratings?game=chess", "/api/players/" + ada.ID + "/ratings?game=chess"} {
		wantText(t, node.Get(t, path), "1662.31")
	}
	ada.Send("link", nil).WantError("unavailable")
	response, err := node.With("Authorization", "Bearer "+ada.Token).Fetch(http.MethodDelete, "/api/me")
	testbed.Must(t, err)
	wantEqual(t, "the status of an erasure", response.Status, http.StatusServiceUnavailable)
	wantText(t, node.Get(t, "/api/ratings?game=chess"), "Ada")

	testbed.Start(t, testbed.Binary(t), "--redis", redis.URL(), "--addr", testbed.FreeAddr(t), "--keep", "1s")
	testbed.Eventually(t, "the ratings to go", func() bool {
		return !holds(redis, "document:player:") && !holds(redis, "index:ratings:") && !holds(redis, "index:chart:")
	})
}
