//go:build integration

package integration

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

func runCopy(t *testing.T, dir, redisURL string, exitCode int, says ...string) {
	t.Helper()
	command := testbed.Start(t, testbed.Binary(t), "copy", "--data", dir, "--redis", redisURL)
	if code := command.ExitCode(); code != exitCode {
		t.Fatalf("parlor copy ended with %d, want %d:\n%s", code, exitCode, command.Output())
	}
	wantText(t, command.Output(), says...)
}

// filesIn describes all that a change to a directory would show in.
func filesIn(t *testing.T, dir string) string {
	var files strings.Builder
	testbed.Must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			data, _ := os.ReadFile(path) // a directory has none
			fmt.Fprintf(&files, "%s %v %x\n", path, info.ModTime(), sha256.Sum256(data))
		}
		return err
	}))
	return files.String()
}

func TestDataOfEveryFormatIsCopiedIntoRedis(t *testing.T) {
	t.Parallel()
	for name, fixture := range fixtures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, notes := copyOf(t, "testdata/"+name+"/data"), "testdata/"+name+"/data.json"
			ahead := clockFor(t, notes)
			cluster := testbed.StartClusterAhead(t, ahead)
			copySaying := func(says string) {
				command := testbed.Start(t, append(testbed.Waits{"clock": ahead}.Variables(), testbed.Binary(t), "copy", "--data", dir, "--redis", cluster.URL())...)
				wantEqual(t, "the exit code", command.ExitCode(), 0)
				wantText(t, command.Output(), says)
			}
			copySaying("copying, ")
			fixture.open(t, startScene(t, clusterStorage(t, cluster), ahead), notes)
			copySaying(": 0 items written")
		})
	}
}

func TestCopyingAgainDoublesAndUndoesNothing(t *testing.T) {
	t.Parallel()
	dir, redis := t.TempDir(), testbed.StartRedis(t)
	old := testbed.StartNode(t, "--data", dir)
	finished := quickTable(t, old.Site, old.Site)
	finished.finish(old.Site)
	ada, lin, match := finished.ada, finished.lin, finished.ada.State().Match
	running := startTable(t, old.Site, old.Site, 0).play(3)
	days := old.Hello(t, "Sam").Create("dice", testbed.Fields{"days": 3})
	code := testbed.Fields{"link": ada.Send("link", nil).Get("code").Str}
	archive := func(node *testbed.Node) string {
		return node.Get(t, "/api/matches/"+match) + node.Get(t, "/api/players/"+ada.ID+"/matches") + node.Get(t, "/api/leaderboard?game=dice")
	}
	counts := func(node *testbed.Node, want string) {
		t.Helper()
		testbed.Eventually(t, "the matches in Ada's standing and history to be "+want, func() bool {
			standing := node.JSON(t, "/api/leaderboard?game=dice").Get(`players.#(name=="Ada")`)
			history := node.JSON(t, "/api/players/"+ada.ID+"/matches").Get("matches.#")
			return fmt.Sprint(standing.Get("won").Int()+standing.Get("lost").Int()+standing.Get("draw").Int(), history.Int()) == want
		})
	}
	playAgain := func(node *testbed.Node) {
		t.Helper()
		tb := &table{t: t, ada: ada.Again(node.Site), lin: lin.Again(node.Site)}
		tb.ada.Insist("queue", testbed.Fields{"game": "dice"}).WantOK()
		tb.lin.Insist("queue", testbed.Fields{"game": "dice"}).WantOK()
		tb.lin.Await("the pairing", testbed.State.Waiting)
		if tb.ada.Await("the pairing", testbed.State.Waiting).You.Seat == 1 {
			tb.ada, tb.lin = tb.lin, tb.ada
		}
		testbed.StartMatch(tb.ada, tb.lin)
		tb.finish(node.Site)
	}
	counts(old, "1 1")
	before := archive(old)
	runCopy(t, dir, redis.URL(), 1, "a running server is using it")
	old.Kill()

	// A copy that breaks off has written items that it has not noted.
	files := filesIn(t, dir)
	runCopy(t, dir, redis.URL(), 0, "records 1, rooms 3", " 0 there already")
	redis.Do("DEL", "parlor:{copy}:ledger")
	runCopy(t, dir, redis.URL(), 0, " 0 there already\n")
	wantEqual(t, "the directory", filesIn(t, dir), files)
	lives := keysOf(t, redis)
	wantEqual(t, "the days that the rooms last", fmt.Sprintf("%.0f %.0f",
		lives["parlor:{room:"+running.room+"}:journal"].Hours()/24, lives["parlor:{room:"+days+"}:journal"].Hours()/24), "1 15")

	node := testbed.StartNode(t, "--redis", redis.URL())
	finished.returnTo(node.Site) // which files the match again
	wantEqual(t, "the archive", archive(node), before)
	wantEqual(t, "the link code's player", node.Dial(t).Greet(code).ID, ada.ID)
	wantText(t, running.ada.Again(node.Site).Welcome.Get("rooms").Raw, running.room)
	running.returnTo(node.Site).play(2)
	playAgain(node)
	runCopy(t, dir, redis.URL(), 0, ": 0 items written")
	node.Dial(t).Insist("hello", code).WantError("bad_link")
	counts(node, "2 2")

	old.Restart()
	playAgain(old)
	(&table{t: t, room: running.room, ada: running.ada, lin: running.lin, rolls: running.rolls[:3:3]}).returnTo(old.Site).play(1)
	counts(old, "2 2")
	old.Stop()
	runCopy(t, dir, redis.URL(), 0, "records 2, ", "left as Redis has them")
	counts(node, "3 3")
	running.returnTo(node.Site).finish(node.Site)

	eraseOn(t, node, ada)
	counts(node, "0 0")
	runCopy(t, dir, redis.URL(), 0, ": 0 items written")
	counts(node, "0 0")
}

func eraseOn(t *testing.T, node *testbed.Node, player *testbed.Client) {
	t.Helper()
	testbed.Eventually(t, "the erasure to be taken", func() bool {
		response, _ := node.With("Authorization", "Bearer "+player.Token).Fetch(http.MethodDelete, "/api/me")
		return response.Status == http.StatusNoContent
	})
	testbed.Eventually(t, "the standing to go", func() bool { return !strings.Contains(node.Get(t, "/api/leaderboard?game=dice"), player.ID) })
}

func TestACopyBringsTheMovesAndErasuresSinceTheLast(t *testing.T) {
	t.Parallel()
	dir, redis := t.TempDir(), testbed.StartRedis(t)
	old := testbed.StartNode(t, "--data", dir)
	finished := quickTable(t, old.Site, old.Site)
	finished.finish(old.Site)
	running := startTable(t, old.Site, old.Site, 0).play(1)
	old.Stop()
	runCopy(t, dir, redis.URL(), 0)
	old.Restart()
	running.returnTo(old.Site).play(2)
	eraseOn(t, old, finished.ada)
	old.Stop()
	runCopy(t, dir, redis.URL(), 0)

	node := testbed.StartNode(t, "--redis", redis.URL())
	running.returnTo(node.Site).finish(node.Site)
	testbed.Eventually(t, "Ada to be gone from the stored record and the standings", func() bool {
		record := redis.Do("GET", "parlor:{document:record:"+finished.ada.State().Match+"}:data")
		return !strings.Contains(record+node.Get(t, "/api/leaderboard?game=dice"), finished.ada.ID)
	})
}

func TestAMatchThatEndedOnBothSidesCountsOnceAndKeepsRedissRecord(t *testing.T) {
	t.Parallel()
	dir, redis := t.TempDir(), testbed.StartRedis(t)
	old := testbed.StartNode(t, "--data", dir)
	tb := quickTable(t, old.Site, old.Site).play(2)
	old.Stop()
	runCopy(t, dir, redis.URL(), 0)
	node := testbed.StartNode(t, "--redis", redis.URL())
	there := &table{t: t, room: tb.room, ada: tb.ada, lin: tb.lin, rolls: slices.Clone(tb.rolls)}
	there.returnTo(node.Site).ada.Resign().WantOK()
	match := there.ada.Await("the end", testbed.State.Finished).Match
	archive := func() string {
		return node.Get(t, "/api/matches/"+match) + node.Get(t, "/api/players/"+tb.ada.ID+"/matches") + node.Get(t, "/api/leaderboard?game=dice")
	}
	before := archive()
	wantText(t, before, `"lost":1`)

	old.Restart()
	tb.returnTo(old.Site).finish(old.Site)
	old.Stop()
	for range 2 {
		runCopy(t, dir, redis.URL(), 0, "left as Redis has them")
		node.Restart() // which forgets what it has read
		wantEqual(t, "the archive", archive(), before)
	}
}

func TestACopyBringsNoNameThatRedisHasErased(t *testing.T) {
	t.Parallel()
	dir, redis := t.TempDir(), testbed.StartRedis(t)
	old := testbed.StartNode(t, "--data", dir)
	tb := quickTable(t, old.Site, old.Site)
	tb.finish(old.Site)
	old.Stop()
	node := testbed.StartNode(t, "--redis", redis.URL())
	eraseOn(t, node, tb.ada)

	runCopy(t, dir, redis.URL(), 0)

	wantText(t, node.Get(t, "/api/matches/"+tb.ada.State().Match), "Deleted player", "Lin")
	redisStorage(t, redis).awaitNone(t, node, `"Ada"`)
}

func TestBansTagsAndWaitingWebhooksAreCopied(t *testing.T) {
	t.Parallel()
	const token = "the-token-of-the-admin"
	dir, redis, receiver := t.TempDir(), testbed.StartRedis(t), testbed.StartReceiver(t)
	flags := []string{"--admin-token", token, "--webhook-url", receiver.URL, "--webhook-secret", testbed.WebhookSecret}
	node := testbed.StartNode(t, append(flags, "--data", dir)...)
	admin := func(method, path, body string) (reply testbed.Response) {
		testbed.Eventually(t, "the store to take "+path, func() bool {
			reply, _ = node.With("Authorization", "Bearer "+token).Send(method, path, body)
			return reply.Status/100 == 2
		})
		return reply
	}
	ada, eve := node.Hello(t, "Ada"), node.Hello(t, "Eve")
	final := fmt.Sprintf(`{"game":"dice","players":[{"id":%q,"name":"Ada"},"bot"],"days":1,"tag":"final"}`, ada.ID)
	arranged := admin(http.MethodPost, "/admin/rooms", final).Body
	admin(http.MethodPut, "/admin/bans/"+eve.ID, "{}")
	receiver.Answer(http.StatusInternalServerError)
	ada.Insist("join", testbed.Fields{"room": gjson.Get(arranged, "room").Str}).WantOK()
	testbed.StartMatch(ada)
	ada.Resign().WantOK()
	first := receiver.Await("match.ended", 1)[0]
	node.Stop()
	runCopy(t, dir, redis.URL(), 0)

	receiver = testbed.StartReceiver(t) // which has no try of the old node's
	node = testbed.StartNode(t, append(flags, "--webhook-url", receiver.URL, "--redis", redis.URL())...)
	wantEqual(t, "the webhook that waited", receiver.Await("match.ended", 1)[0].ID, first.ID)
	wantEqual(t, "the tag's room", admin(http.MethodPost, "/admin/rooms", final).Body, arranged)
	node.Dial(t).Insist("hello", testbed.Fields{"name": "Eve", "token": eve.Token}).WantError("forbidden")
}

func TestCopySaysWhatIsWrongWithItsSource(t *testing.T) {
	t.Parallel()
	redis, empty := testbed.StartRedis(t), t.TempDir()
	runCopy(t, filepath.Join(empty, "missing"), redis.URL(), 1, "no such directory")
	runCopy(t, empty, redis.URL(), 1, "holds no store")
	runCopy(t, "", redis.URL(), 2, "needs --data")
	entries, err := os.ReadDir(empty)
	testbed.Must(t, err)
	wantEqual(t, "the files made in an empty directory", len(entries), 0)

	dir := copyOf(t, "testdata/format-1/data")
	redis.Do("CONFIG", "SET", "maxmemory", 1)
	runCopy(t, dir, redis.URL(), 1, "can be run again", "OOM")
	redis.Do("CONFIG", "SET", "maxmemory", 0)
	files := filesIn(t, dir)
	runCopy(t, dir, redis.URL(), 0, "records 1, ")
	wantEqual(t, "a directory of an earlier format", filesIn(t, dir), files)

	damaged := copyOf(t, "testdata/format-1-11ebd02/data")
	path := filepath.Join(damaged, "pebble", "000005.sst")
	table, err := os.ReadFile(path)
	testbed.Must(t, err)
	table[len(table)/2] ^= 1
	testbed.Must(t, os.WriteFile(path, table, 0o600))
	runCopy(t, damaged, redis.URL(), 1, "is damaged")
}

func TestCopyRefusesALedgerThatItCannotRead(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	redis.Do("HSET", "parlor:{copy}:ledger", "a hash of format 1", "its state")
	runCopy(t, copyOf(t, "testdata/format-1/data"), redis.URL(), 1, "would count its matches twice")
}
