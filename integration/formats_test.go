//go:build integration

package integration

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

var saveFormat = flag.String("save-format", "", "write the fixtures of this name afresh; never those of a release")

// fixtures has, by its folder in testdata, how each copy of stored data was made, and what must hold of it for good.
var fixtures = map[string]struct {
	save func(*testing.T, *testbed.Node) (notes any)
	open func(t *testing.T, node *testbed.Node, notes []byte)
}{
	"format-1":           {saveMatches, playOn},
	"format-1-additions": {saveAdditions, openAdditions},
	"format-1-site":      {saveSite, openSite},
}

// savedMatches says what a fixture holds.
type savedMatches struct {
	FinishedMatch string  `json:"finished_match"`
	FinishedRolls []int64 `json:"finished_rolls"`

	RunningRoom  string  `json:"running_room"`
	RunningRolls []int64 `json:"running_rolls"`
	AdaToken     string  `json:"ada_token"`
	LinToken     string  `json:"lin_token"`
}

func TestDataOfEveryFormatStillOpens(t *testing.T) {
	if fixture, asked := fixtures[*saveFormat]; asked { // before other tests can read it
		saveFixtures(t, "testdata/"+*saveFormat, fixture.save)
	}
	t.Parallel()
	for name, fixture := range fixtures {
		dir := "testdata/" + name
		notes := func(t *testing.T, file string) []byte {
			text, err := os.ReadFile(filepath.Join(dir, file))
			testbed.Must(t, err)
			return text
		}
		t.Run(name+" embedded", func(t *testing.T) {
			fixture.open(t, testbed.StartNode(t, asSite("--data", copyOf(t, dir+"/data"))...), notes(t, "data.json"))
		})
		t.Run(name+" on Redis", func(t *testing.T) {
			fixture.open(t, testbed.StartNode(t, asSite("--redis", restoreRedis(t, dir+"/dump.rdb").URL())...), notes(t, "dump.json"))
		})
	}
	if _, saved := fixtures[fmt.Sprint("format-", store.Format)]; !saved {
		t.Errorf("format %d has no fixtures", store.Format)
	}
}

func playOn(t *testing.T, node *testbed.Node, text []byte) {
	t.Helper()
	var saved savedMatches
	testbed.Must(t, json.Unmarshal(text, &saved))

	wantRecord(t, node.Site, saved.FinishedMatch, saved.FinishedRolls)
	standings := node.JSON(t, "/api/leaderboard?game=dice").Get("players")
	wantEqual(t, "players in the standings", standings.Get("#").Int(), 2)
	history := node.JSON(t, "/api/players/"+standings.Get("0.id").Str+"/matches")
	wantEqual(t, "the leader's last match", history.Get("matches.0.match").Str, saved.FinishedMatch)

	running := &table{
		t: t, room: saved.RunningRoom, rolls: saved.RunningRolls,
		ada: node.Dial(t).Greet(testbed.Fields{"name": "Ada", "token": saved.AdaToken}),
		lin: node.Dial(t).Greet(testbed.Fields{"name": "Lin", "token": saved.LinToken}),
	}
	running.returnTo(node.Site).finish(node.Site)
}

func saveFixtures(t *testing.T, dir string, save func(*testing.T, *testbed.Node) any) {
	t.Helper()
	fill := func(node *testbed.Node, file string) {
		text, err := json.Marshal(save(t, node))
		testbed.Must(t, err)
		testbed.Must(t, os.WriteFile(filepath.Join(dir, file), append(text, '\n'), 0o644))
	}
	testbed.Must(t, os.RemoveAll(dir))
	testbed.Must(t, os.MkdirAll(dir, 0o755))

	embedded := testbed.StartNode(t, asSite()...)
	fill(embedded, "data.json")
	testbed.Must(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS(backUp(t, embedded))))

	redis := testbed.StartRedis(t)
	node := testbed.StartNode(t, asSite("--redis", redis.URL())...)
	fill(node, "dump.json")
	node.Stop()
	// A dump holds times of expiry, and its rooms must still be there in years.
	for key, life := range keysOf(t, redis) {
		if life > time.Hour {
			redis.Do("PERSIST", key)
		}
	}
	redis.Do("SAVE")
	dump, err := os.ReadFile(filepath.Join(redis.Dir, "dump.rdb"))
	testbed.Must(t, err)
	testbed.Must(t, os.WriteFile(filepath.Join(dir, "dump.rdb"), dump, 0o644))
}

func saveMatches(t *testing.T, node *testbed.Node) any {
	t.Helper()
	finished := quickTable(t, node.Site, node.Site)
	finished.finish(node.Site)
	running := startTable(t, node.Site, node.Site, time.Minute).play(3)
	return savedMatches{
		FinishedMatch: finished.ada.State().Match, FinishedRolls: finished.rolls,
		RunningRoom: running.room, RunningRolls: running.rolls, AdaToken: running.ada.Token, LinToken: running.lin.Token,
	}
}
