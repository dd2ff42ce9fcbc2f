//go:build integration

package integration

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// backUp gives the directory of a new backup of the embedded store.
func backUp(t *testing.T, node *testbed.Node) string {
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

func dumpRedis(t *testing.T, redis *testbed.Redis, file string) {
	t.Helper()
	wantEqual(t, "the exit code of redis-cli", testbed.Start(t, "redis-cli", "-u", redis.URL(), "--rdb", file).ExitCode(), 0)
}

// restoreRedis does as docs/redis.md says: with an append-only file, Redis would ignore the dump.
func restoreRedis(t *testing.T, file string) *testbed.Redis {
	t.Helper()
	dump, err := os.ReadFile(file)
	testbed.Must(t, err)
	redis := testbed.StartRedis(t, "--appendonly", "no", "--dir", filepath.Dir(testbed.WriteTemp(t, "dump.rdb", dump)))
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

func TestBackupOfRedisRestores(t *testing.T) {
	t.Parallel()
	redis, backup := testbed.StartRedis(t), filepath.Join(t.TempDir(), "backup.rdb")
	testBackup(t, testbed.StartNode(t, "--redis", redis.URL()),
		func() { dumpRedis(t, redis, backup) },
		func() *testbed.Node { return testbed.StartNode(t, "--redis", restoreRedis(t, backup).URL()) })
}
