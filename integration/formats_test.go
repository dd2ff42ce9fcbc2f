//go:build integration

package integration

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

var (
	saveFormat = flag.String("save-format", "", "write the fixtures of this name, which must not exist yet")
	saveWith   = flag.String("save-with", "", "the binary that writes them, in place of the working tree's")
)

// A fixture is stored data in a folder of testdata: a data directory, a dump of Redis, and notes of what each holds.
type fixture struct {
	// save makes the data, and open checks what must hold of it for good.
	save func(*testing.T, *testbed.Node) (notes any)
	open func(t *testing.T, s scene, notes string)
	// plain is for a binary that has no log-in, admin API or webhooks.
	plain bool
}

var fixtures = map[string]fixture{
	"format-1":             {save: saving(saveMatches), open: opening(playOn)},
	"format-1-additions":   {save: saving(saveAdditions), open: opening(openAdditions)},
	"format-1-site":        {save: saving(saveSite), open: opening(openSite)},
	"format-1-11ebd02":     {save: saving(saveFirstRelease), open: openFirstRelease, plain: true},
	"format-1-a529114":     {save: saving(saveEverything), open: openEverything},
	"format-1-tournaments": {save: saving(saveContests), open: opening(openContests)},
	"format-2":             {save: saving(saveEverything), open: openEverything},
	"format-2-club":        {save: saving(saveClub), open: opening(openClub)},
}

func saving[N any](save func(*testing.T, *testbed.Node) N) func(*testing.T, *testbed.Node) any {
	return func(t *testing.T, node *testbed.Node) any { return save(t, node) }
}

func opening[N any](open func(*testing.T, *testbed.Node, N)) func(*testing.T, scene, string) {
	return func(t *testing.T, s scene, notes string) { open(t, s.node, readNotes[N](t, notes)) }
}

// scene is a node on a copy of a fixture.
type scene struct {
	node     *testbed.Node
	storage  storage
	receiver *testbed.Receiver
	// opened is the store's time when the node started.
	opened time.Time
}

func startScene(t *testing.T, stored storage, ahead time.Duration) scene {
	t.Helper()
	s := scene{storage: stored, receiver: testbed.StartReceiver(t), opened: time.Now().Add(ahead)}
	waits := testbed.Waits{"clock": ahead, "settle": 2 * time.Second}
	s.node = testbed.StartHastyNode(t, waits, append(siteFlags(s.receiver), stored.flags...)...)
	return s
}

func readNotes[N any](t *testing.T, file string) (notes N) {
	t.Helper()
	text, err := os.ReadFile(file)
	testbed.Must(t, err)
	testbed.Must(t, json.Unmarshal(text, &notes))
	return notes
}

// clockFor gives how far to put a store's clock ahead. Notes that say when they were saved belong to data
// that expires, which is therefore opened a minute after that time, however old it has become.
func clockFor(t *testing.T, notes string) time.Duration {
	t.Helper()
	saved := readNotes[struct{ Saved time.Time }](t, notes).Saved
	if saved.IsZero() {
		return 0
	}
	return time.Until(saved.Add(time.Minute)).Round(time.Second)
}

func siteFlags(receiver *testbed.Receiver) []string {
	return []string{"--admin-token", clubToken, "--jwt-secret", siteSecret, "--webhook-url", receiver.URL, "--webhook-secret", testbed.WebhookSecret}
}

func TestDataOfEveryFormatStillOpens(t *testing.T) {
	if fixture, asked := fixtures[*saveFormat]; asked { // before other tests can read it
		saveFixture(t, "testdata/"+*saveFormat, fixture)
	}
	t.Parallel()
	for name, fixture := range fixtures {
		dir := "testdata/" + name
		for file, restore := range map[string]func(*testing.T, time.Duration) storage{
			"data": func(t *testing.T, _ time.Duration) storage { return directoryStorage(t, copyOf(t, dir+"/data")) },
			"dump": func(t *testing.T, ahead time.Duration) storage {
				return redisStorage(t, restoreRedisAhead(t, dir+"/dump.rdb", ahead))
			},
		} {
			t.Run(name+"/"+file, func(t *testing.T) {
				t.Parallel()
				notes := filepath.Join(dir, file+".json")
				ahead := clockFor(t, notes)
				fixture.open(t, startScene(t, restore(t, ahead), ahead), notes)
			})
		}
	}
	if _, saved := fixtures[fmt.Sprint("format-", store.Format)]; !saved {
		t.Errorf("format %d has no fixtures", store.Format)
	}
}

// saveFixture leaves each store as kill -9 does, with every webhook still waiting.
func saveFixture(t *testing.T, dir string, f fixture) {
	t.Helper()
	testbed.Must(t, os.Mkdir(dir, 0o755))
	receiver := testbed.StartReceiver(t)
	receiver.Answer(http.StatusInternalServerError)
	fill := func(file string, flags ...string) {
		if !f.plain {
			flags = append(flags, siteFlags(receiver)...)
		}
		node := testbed.StartNodeAs(t, []string{cmp.Or(*saveWith, testbed.Binary(t))}, flags...)
		text, err := json.Marshal(f.save(t, node))
		testbed.Must(t, err)
		node.Kill()
		testbed.Must(t, os.WriteFile(filepath.Join(dir, file), append(text, '\n'), 0o644))
	}

	data := t.TempDir()
	fill("data.json", "--data", data)
	testbed.Must(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS(data)))

	redis := testbed.StartRedis(t)
	fill("dump.json", "--redis", redis.URL())
	redis.Do("SAVE")
	dump, err := os.ReadFile(filepath.Join(redis.Dir, "dump.rdb"))
	testbed.Must(t, err)
	testbed.Must(t, os.WriteFile(filepath.Join(dir, "dump.rdb"), dump, 0o644))
}

// savedMatches says what a fixture holds of a finished match and a running one.
type savedMatches struct {
	FinishedMatch string  `json:"finished_match"`
	FinishedRolls []int64 `json:"finished_rolls"`

	RunningRoom  string  `json:"running_room"`
	RunningRolls []int64 `json:"running_rolls"`
	AdaToken     string  `json:"ada_token"`
	LinToken     string  `json:"lin_token"`
}

func saveMatches(t *testing.T, node *testbed.Node) savedMatches {
	t.Helper()
	finished := quickTable(t, node.Site, node.Site)
	finished.finish(node.Site)
	running := startTable(t, node.Site, node.Site, time.Minute).play(3)
	return savedMatches{
		FinishedMatch: finished.ada.State().Match, FinishedRolls: finished.rolls,
		RunningRoom: running.room, RunningRolls: running.rolls, AdaToken: running.ada.Token, LinToken: running.lin.Token,
	}
}

func playOn(t *testing.T, node *testbed.Node, saved savedMatches) {
	t.Helper()
	wantRecord(t, node.Site, saved.FinishedMatch, saved.FinishedRolls)
	standings := node.JSON(t, "/api/leaderboard?game=dice").Get("players")
	wantEqual(t, "players in the standings", standings.Get("#").Int(), 2)
	history := node.JSON(t, "/api/players/"+standings.Get("0.id").Str+"/matches")
	wantEqual(t, "the leader's last match", history.Get("matches.0.match").Str, saved.FinishedMatch)

	running := &table{
		t: t, room: saved.RunningRoom, rolls: saved.RunningRolls,
		ada: comeBack(t, node, "Ada", saved.AdaToken), lin: comeBack(t, node, "Lin", saved.LinToken),
	}
	running.returnTo(node.Site).finish(node.Site)
}

func comeBack(t *testing.T, node *testbed.Node, name, token string) *testbed.Client {
	t.Helper()
	return node.Dial(t).Greet(testbed.Fields{"name": name, "token": token})
}
