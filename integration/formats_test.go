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

var saveFormat = flag.Bool("save-format", false, "write the fixtures of today's format; never replace a released format's")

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
	t.Parallel()
	fixtures := func(format int) string { return fmt.Sprint("testdata/format-", format) }
	if *saveFormat {
		saveFixtures(t, fixtures(store.Format))
	}
	for format := 1; format <= store.Format; format++ {
		dir := fixtures(format)
		t.Run(fmt.Sprint("embedded ", format), func(t *testing.T) {
			playOn(t, testbed.StartNode(t, "--data", copyOf(t, dir+"/data")), dir+"/data.json")
		})
		t.Run(fmt.Sprint("Redis ", format), func(t *testing.T) {
			playOn(t, testbed.StartNode(t, "--redis", restoreRedis(t, dir+"/dump.rdb").URL()), dir+"/dump.json")
		})
	}
}

func playOn(t *testing.T, node *testbed.Node, file string) {
	t.Helper()
	text, err := os.ReadFile(file)
	testbed.Must(t, err)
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

func saveFixtures(t *testing.T, dir string) {
	t.Helper()
	testbed.Must(t, os.RemoveAll(dir))
	testbed.Must(t, os.MkdirAll(dir, 0o755))

	embedded := testbed.StartNode(t)
	saveMatches(t, embedded, filepath.Join(dir, "data.json"))
	testbed.Must(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS(backUp(t, embedded))))

	redis := testbed.StartRedis(t)
	node := testbed.StartNode(t, "--redis", redis.URL())
	saveMatches(t, node, filepath.Join(dir, "dump.json"))
	node.Stop()
	// A dump holds times of expiry, and its rooms must still be there in years.
	for key, life := range keysOf(t, redis) {
		if life > time.Hour {
			redis.Do("PERSIST", key)
		}
	}
	dumpRedis(t, redis, filepath.Join(dir, "dump.rdb"))
}

func saveMatches(t *testing.T, node *testbed.Node, file string) {
	t.Helper()
	finished := quickTable(t, node.Site, node.Site)
	finished.finish(node.Site)
	running := startTable(t, node.Site, node.Site, time.Minute).play(3)
	text, err := json.Marshal(savedMatches{
		FinishedMatch: finished.ada.State().Match, FinishedRolls: finished.rolls,
		RunningRoom: running.room, RunningRolls: running.rolls, AdaToken: running.ada.Token, LinToken: running.lin.Token,
	})
	testbed.Must(t, err)
	testbed.Must(t, os.WriteFile(file, append(text, '\n'), 0o644))
}
