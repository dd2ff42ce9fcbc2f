//go:build integration

package tournaments

import (
	"errors"
	"os"
	"testing"

	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/testbed"
)

func nodeOnRedis(t *testing.T, server *testbed.Redis) *node {
	s, err := redis.Open(server.URL(), "test", nil, quietStore)
	testbed.Must(t, err)
	return newNode(t, s)
}

// backUp gives a function that restarts Redis with the data that it has now.
func backUp(t *testing.T, server *testbed.Redis) (restore func()) {
	backup := t.TempDir()
	server.Do("PING") // by which time Redis has written all that it has answered
	testbed.Must(t, os.CopyFS(backup, os.DirFS(server.Dir)))
	return func() {
		server.Kill()
		testbed.Must(t, errors.Join(os.RemoveAll(server.Dir), os.CopyFS(server.Dir, os.DirFS(backup))))
		server.Restart()
	}
}

func TestATournamentStaysFinishedWhenRedisIsRestoredFromBeforeItsEnd(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	n := nodeOnRedis(t, server)
	code := n.withTwo()
	room := n.begin(code)
	restore := backUp(t, server)
	n.finish(code, room)
	restore()
	testbed.Eventually(t, "the document to be back", func() bool { return n.document(code) != "" })
	same(t, "the end on a new node", nodeOnRedis(t, server).field(code, "[phase,players.0.id]"), `["finished","lin"]`)
}

func TestPlayersStillFindATournamentWhenRedisIsRestoredFromBeforeIt(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	n := nodeOnRedis(t, server)
	restore := backUp(t, server)
	code := n.withTwo()
	restore()
	other := nodeOnRedis(t, server)
	testbed.Eventually(t, "the notes to be back", func() bool { return other.MayHave(code, "ada") && other.MayHave(code, "lin") })
}

func TestAnErasureHoldsWhenRedisIsRestoredFromBeforeIt(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	n := nodeOnRedis(t, server)
	code := n.withTwo()
	restore := backUp(t, server)
	testbed.Must(t, n.eraser.Erase("ada"))
	restore()
	other := nodeOnRedis(t, server)
	testbed.Eventually(t, "Ada to be gone", func() bool { return other.Exists(code) && other.field(code, "players.#.name") == `["LIN"]` })
}
