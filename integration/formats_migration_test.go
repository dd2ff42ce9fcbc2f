//go:build integration

package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/migrate/olddata"
	"github.com/parlor/parlor/internal/testbed"
)

func startUntilItSays(t *testing.T, text string, waits testbed.Waits, flags ...string) *testbed.Process {
	t.Helper()
	node := testbed.Start(t, slices.Concat(waits.Variables(), []string{testbed.Binary(t), "serve", "--addr", testbed.FreeAddr(t)}, flags)...)
	testbed.Eventually(t, "the node to say "+text, func() bool { return strings.Contains(node.Output(), text) })
	return node
}

func TestAMigrationThatIsKilledGoesOnAtTheNextStart(t *testing.T) {
	t.Parallel()
	const dir = "testdata/format-1-a529114/"
	more := olddata.Many(20_000) // so that there is time to kill it
	for file, restore := range map[string]func(*testing.T, time.Duration) storage{
		"data": func(t *testing.T, _ time.Duration) storage {
			data := copyOf(t, dir+"data")
			testbed.Must(t, more.WriteDirectory(data))
			return directoryStorage(t, data)
		},
		"dump": func(t *testing.T, ahead time.Duration) storage {
			redis := restoreRedisAhead(t, dir+"dump.rdb", ahead)
			redis.Do("CONFIG", "SET", "appendfsync", "no")
			testbed.Must(t, more.WriteRedis(redis.Client()))
			return redisStorage(t, redis)
		},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			notes := dir + file + ".json"
			ahead := clockFor(t, notes)
			stored := restore(t, ahead)
			killed := startUntilItSays(t, `"step":"standings"`, testbed.Waits{"clock": ahead}, stored.flags...)
			killed.Kill()
			wantEqual(t, "the killed migration was complete", strings.Contains(killed.Output(), "is complete"), false)

			s := startScene(t, stored, ahead)

			wantText(t, s.node.Output(), "the migration is complete")
			wantEqual(t, "a player's matches", s.node.JSON(t, "/api/players/old7/matches").Get("matches.#").Int(), 20)
			wantEqual(t, "a player's standing", len(s.node.JSON(t, "/api/leaderboard?game=rps").Get("players.#(won==2)#").Array()), 1)
			saved := readNotes[savedEverything](t, notes)
			playOn(t, s.node, saved.Matches)
			openAdditions(t, s.node, saved.Additions)
			openSite(t, s.node, saved.Site)
		})
	}
}

func TestNoRoomKeepsANameThatAnEarlierReleaseErased(t *testing.T) {
	t.Parallel()
	const dir = "testdata/format-1-a529114/"
	ahead := clockFor(t, dir+"dump.json")
	redis := restoreRedisAhead(t, dir+"dump.rdb", ahead)
	client := redis.Client()
	isNamed := func() bool {
		return slices.ContainsFunc(client.Keys(t.Context(), "*{room:*").Val(), func(key string) bool {
			stored := fmt.Sprint(client.LRange(t.Context(), key, 0, -1).Val(), client.Get(t.Context(), key).Val())
			return strings.Contains(stored, "Eve Erased") || strings.Contains(stored, "Ivo Erasing")
		})
	}
	wantEqual(t, "a room has a name before", isNamed(), true)

	startScene(t, redisStorage(t, redis), ahead)

	testbed.Eventually(t, "the names to go", func() bool { return !isNamed() })
}

func TestANodeThatWaitsForAnOlderOneCanBeStopped(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	redis.Do("HSET", "parlor:{hub}:nodes", "older", "1 1 1")
	node := startUntilItSays(t, "no node of an earlier release is alive", nil, "--redis", redis.URL())

	wantEqual(t, "the exit code", node.Stop(), 0)

	wantText(t, node.Output(), "the next start goes on")
}
