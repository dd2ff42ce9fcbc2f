//go:build integration

package integration

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// backUp gives the directory of a new backup of the embedded store.
func backUp(t testing.TB, node *testbed.Node) string {
	t.Helper()
	response, err := node.Admin.Fetch(http.MethodPost, "/backup")
	testbed.Must(t, err)
	if response.Status != http.StatusOK {
		t.Fatalf("POST /backup: %d %s", response.Status, response.Body)
	}
	return gjson.Get(response.Body, "dir").Str
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	duplicate := t.TempDir()
	testbed.Must(t, os.CopyFS(duplicate, os.DirFS(dir)))
	return duplicate
}

// documented gives the block of code in docs/redis.md that has this text.
func documented(t *testing.T, text string) string {
	t.Helper()
	page, err := os.ReadFile("../docs/redis.md")
	testbed.Must(t, err)
	for _, block := range regexp.MustCompile("(?s)```\\w*\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], text) {
			return block[1]
		}
	}
	t.Fatalf("docs/redis.md has no code with %q", text)
	return ""
}

// runDocumented runs a block of docs/redis.md against a Redis, and gives the directory that it ran in.
func runDocumented(t *testing.T, text string, redis *testbed.Redis, password string) (dir string) {
	t.Helper()
	host, port, _ := net.SplitHostPort(redis.Addr)
	dir = t.TempDir()
	shell := testbed.Start(t, "HOST="+host, "PORT="+port, "PASSWORD="+password, "sh", "-ec", `cd "$0"; `+documented(t, text), dir)
	if shell.ExitCode() != 0 {
		t.Fatalf("the documented command failed:\n%s", shell.Output())
	}
	return dir
}

// restoreRedis does as docs/redis.md says: with an append-only file, Redis would ignore the dump.
func restoreRedis(t *testing.T, file string) *testbed.Redis {
	t.Helper()
	return restoreRedisAhead(t, file, 0)
}

func restoreRedisAhead(t *testing.T, file string, ahead time.Duration) *testbed.Redis {
	t.Helper()
	dump, err := os.ReadFile(file)
	testbed.Must(t, err)
	redis := testbed.StartRedisAhead(t, ahead, "--appendonly", "no", "--dir", filepath.Dir(testbed.WriteTemp(t, "dump.rdb", dump)))
	redis.Do("CONFIG", "SET", "appendonly", "yes")
	return redis
}

// testBackup takes a backup of a node that is busy, and plays on from it.
func testBackup(t *testing.T, node *testbed.Node, take func(), restore func() *testbed.Node) {
	t.Helper()
	finished := quickTable(t, node.Site, node.Site)
	finished.finish(node.Site)
	running := startTable(t, node.Site, node.Site, 0).play(3)
	kim := node.Hello(t, "Kim")
	ratedTable(t, node.Site, kim, node.Hello(t, "Joe"))
	link := kim.Send("link", nil).Get("code").Str
	load := startLoad(t, node)

	take()
	load.Finish(node.Site)
	node.Kill()
	restored := restore()

	wantRecord(t, restored.Site, finished.ada.State().Match, finished.rolls)
	wantEqual(t, "players in the standings", restored.JSON(t, "/api/leaderboard?game=dice").Get("players.#").Int(), 2)
	for _, path := range []string{"/api/ratings?game=chess", "/api/players/" + kim.ID + "/ratings?game=chess"} {
		wantText(t, restored.Get(t, path), "1662.31")
	}
	wantEqual(t, "the link's player", restored.Dial(t).Greet(testbed.Fields{"link": link}).ID, kim.ID)
	running.returnTo(restored.Site).finish(restored.Site)
}

func TestBackupOfTheEmbeddedStoreRestores(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t)
	var backup string
	testBackup(t, node,
		func() { backup = copyOf(t, backUp(t, node)) },
		func() *testbed.Node { return testbed.StartNode(t, "--data", backup) })
}

// awkwardPassword is one that a URL must encode.
const awkwardPassword = "p@ss w/rd"

func TestBackupOfRedisRestores(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	redis.Do("CONFIG", "SET", "requirepass", awkwardPassword)
	var dir string
	testBackup(t, testbed.StartNode(t, "--redis", "redis://"+url.UserPassword("", awkwardPassword).String()+"@"+redis.Addr),
		func() { dir = runDocumented(t, "--rdb dump.rdb", redis, awkwardPassword) },
		func() *testbed.Node {
			return testbed.StartNode(t, "--redis", restoreRedis(t, filepath.Join(dir, "dump.rdb")).URL())
		})
}

func TestBackupOfAClusterHasEveryMaster(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t)
	cluster.AddReplica(cluster.Shards[0])
	node := testbed.StartNode(t, "--redis", cluster.URL())
	tb := startTable(t, node.Site, node.Site, 0).play(2)
	home := cluster.ShardOf(journalKey(tb))
	for _, shard := range cluster.Shards {
		shard.Do("CONFIG", "SET", "requirepass", awkwardPassword)
	}

	dir := runDocumented(t, "cluster nodes", cluster.Shards[1], awkwardPassword)

	wantEqual(t, "the dumps", len(contents(t, dir)), len(cluster.Shards))
	wantEqual(t, "the room's journals", restoreRedis(t, filepath.Join(dir, "dump-"+home.Addr+".rdb")).Do("EXISTS", journalKey(tb)), "1")
}
