//go:build integration

package integration

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestADeletedDataDirectoryEndsTheCommand(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testbed.StartNode(t, "--data", data)

	testbed.Must(t, os.RemoveAll(data))

	wantEqual(t, "the exit code", node.ExitCode(), 1)
	wantText(t, node.Output(), "parlor: the data directory "+data+" was deleted")
}

func TestADeletedDataDirectoryFailsAHubAndTellsItsCaller(t *testing.T) {
	t.Parallel()
	told := make(chan error, 1)
	cfg := hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), OnFailure: func(err error) { told <- err }}
	serve := func() (*hub.Hub, testbed.Site) {
		h, err := hub.Open(cfg)
		testbed.Must(t, err)
		server := httptest.NewServer(h)
		t.Cleanup(server.Close)
		return h, testbed.Site{URL: server.URL}
	}
	h, site := serve()
	tb := startTable(t, site, site, 0).play(2)

	testbed.Must(t, os.RemoveAll(cfg.Data))

	tb.begin()().Want("unavailable")
	wantEqual(t, "/readyz", site.Status("/readyz"), http.StatusServiceUnavailable)
	cause := <-told
	wantText(t, cause.Error(), cfg.Data, "deleted")
	wantText(t, h.Close().Error(), cause.Error())
	h, site = serve()
	startTable(t, site, site, 0).play(2)
	testbed.Must(t, h.Close())
}

func TestAFlippedBitCostsFewRooms(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testbed.StartNode(t, "--data", data)
	rooms := createRooms(t, node)
	node.Stop()
	wantFlippedBitToCostFewRooms(t, data, rooms, func() *testbed.Node { return testbed.StartNode(t, "--data", data) })
}

// createRooms fills a table of the embedded store with rooms.
func createRooms(t *testing.T, node *testbed.Node) (rooms []string) {
	t.Helper()
	for range 100 {
		rooms = append(rooms, node.Hello(t, "Ada").Create("dice"))
	}
	node.Restart() // which moves the log into tables
	return rooms
}

func wantFlippedBitToCostFewRooms(t *testing.T, data string, rooms []string, start func() *testbed.Node) {
	t.Helper()
	tables, _ := filepath.Glob(filepath.Join(data, "pebble", "*.sst"))
	files := contents(t, data)
	journals := slices.MaxFunc(tables, func(a, b string) int { return len(files[a]) - len(files[b]) })
	table := []byte(files[journals])
	table[len(table)/2] ^= 1
	testbed.Must(t, os.WriteFile(journals, table, 0o600))
	whole := func(node *testbed.Node) (count int) {
		for _, room := range rooms {
			if node.Hello(t, "Sam").Watch(room).Outcome() == "ok" {
				count++
			}
		}
		return count
	}

	node := start()
	left := whole(node)
	if left < 70 || left == len(rooms) {
		t.Errorf("%d of %d rooms are left", left, len(rooms))
	}
	wantText(t, node.Output(), journals, "damaged")
	tb := startTable(t, node.Site, node.Site, 0).play(3)
	wantEqual(t, "the exit code", node.Stop(), 0)

	node = start()
	wantEqual(t, "the rooms after a restart", whole(node), left)
	tb.returnTo(node.Site).finish(node.Site)
}

func TestStartWarnsWhenRedisHidesRecords(t *testing.T) {
	t.Parallel()
	data, redis := t.TempDir(), testbed.StartRedis(t)
	warnings := func() int {
		return strings.Count(testbed.StartNode(t, "--redis", redis.URL(), "--data", data).Output(), data)
	}
	node := testbed.StartNode(t, "--data", data)
	tb := startTable(t, node.Site, node.Site, 0).play(2)
	wantEqual(t, "warnings of a directory with no record", warnings(), 0)

	tb.finish(node.Site)
	node.Kill()
	before := contents(t, data)

	wantEqual(t, "warnings of a directory with a record", warnings(), 1)
	wantEqual(t, "the directory is as it was", maps.Equal(contents(t, data), before), true)
}

func TestTheStateDirectoryIsUsedUnlessTheUsersDirectoryHoldsData(t *testing.T) {
	t.Parallel()
	home, state := t.TempDir(), t.TempDir()
	testbed.Must(t, os.Mkdir(filepath.Join(home, "parlor"), 0o700))
	start := func(home string) *testbed.Node {
		command := []string{"HOME=", "XDG_DATA_HOME=" + home, "STATE_DIRECTORY=" + state + ":" + t.TempDir(), testbed.Binary(t)}
		return testbed.StartNodeAs(t, command, "--data", "")
	}
	for _, home := range []string{"", home} {
		node := start(home)
		node.Stop()
		wantText(t, node.Output(), `"data":"`+state+`"`)
	}

	testbed.Must(t, os.CopyFS(filepath.Join(home, "parlor"), os.DirFS("testdata/format-1/data")))

	playOn(t, start(home), readNotes[savedMatches](t, "testdata/format-1/data.json"))
}
