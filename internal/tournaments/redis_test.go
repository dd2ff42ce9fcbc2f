//go:build integration

package tournaments

import (
	"errors"
	"maps"
	"os"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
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

func TestAnArenaPairsFollowersOfAllLiveNodes(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	one, other := nodeOnRedis(t, server), nodeOnRedis(t, server)
	code, err := one.organizeAs(protocol.Organize{Format: "arena", Minutes: new(10)}, 2)
	testbed.Must(t, errors.Join(err, one.enter(code, "away")))
	ada, lin := one.arrive(code, "ada")["ada"], other.arrive(code, "lin")["lin"]
	testbed.Must(t, one.Begin(code, "host"))
	testbed.Eventually(t, "both to have the room", func() bool { return ada.sees("room") != "" && lin.sees("room") == ada.sees("room") })

	other.Close()
	testbed.Eventually(t, "Lin to be gone", func() bool {
		_, _, following, err := one.Awaits(code, "lin")
		return !following && err == nil
	})
	one.Heard(protocol.Outcome{Tournament: code, Room: ada.sees("room"), Match: "m", Results: []string{"draw", "draw"}})
	testbed.Eventually(t, "Ada to be free", func() bool { return ada.sees("you.draw") == "1" })
	one.follow(code, "away")
	testbed.Eventually(t, "Ada to meet the one who is there", func() bool { return ada.sees("you.opponent.id") == "away" })
	same(t, "the pairings", one.field(code, "rounds.0.#"), "2")
}

func TestAFullArenaOnTwoNodesIsPairedAgainWithNobodyInTwoRooms(t *testing.T) {
	server := testbed.StartRedis(t)
	nodes, players := []*node{nodeOnRedis(t, server), nodeOnRedis(t, server)}, crowd(1024)
	code, err := nodes[0].organizeAs(protocol.Organize{Format: "arena", Minutes: new(10)}, 2)
	testbed.Must(t, err)
	fans := nodes[0].arrive(code, players[:512]...)
	maps.Copy(fans, nodes[1].arrive(code, players[512:]...))
	testbed.Must(t, nodes[0].Begin(code, "host"))
	var last map[string]int
	for range 4 {
		began, rooms := time.Now(), map[string]int{}
		testbed.Eventually(t, "everyone to have a new room", func() bool {
			clear(rooms)
			for _, f := range fans {
				room := f.sees("room")
				if rooms[room]++; room == "" || last[room] > 0 {
					return false
				}
			}
			return true
		})
		t.Log("all were paired in", time.Since(began))
		same(t, "the rooms", len(rooms), 512)
		last = rooms
		for room := range rooms {
			nodes[room[0]%2].Heard(protocol.Outcome{Tournament: code, Room: room, Match: "m", Results: []string{"won", "lost"}})
		}
	}
	testbed.Eventually(t, "five waves of pairings", func() bool { return nodes[1].field(code, "rounds.0.#") == "2560" })
}
