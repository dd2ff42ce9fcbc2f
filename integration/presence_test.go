//go:build integration

package integration

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// awaitLobby waits until a gjson path into the lobby gives want.
func awaitLobby(t *testing.T, node *testbed.Node, path, want string) {
	t.Helper()
	testbed.Eventually(t, "the lobby's "+path+" to be "+want, func() bool {
		return node.JSON(t, "/api/lobby").Get(path).Raw == want
	})
}

func TestTwoTabsOnTwoNodesAreOnePlayer(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	tb := startTable(t, nodes[0].Site, nodes[2].Site, 0)
	secondTab := tb.ada.Again(nodes[1].Site)
	secondTab.Join(tb.room).WantOK()
	tb.spectator(nodes[0].Site)
	tb.lin.Await("Sam to arrive", func(s testbed.State) bool { return s.Spectators == 1 })
	awaitLobby(t, nodes[2], "online", "3")

	nodes[0].Kill()
	state := tb.lin.Await("Sam to go with the node", func(s testbed.State) bool { return s.Spectators == 0 })
	wantEqual(t, "Ada is online in her second tab", state.Seats[0].Online, true)

	secondTab.Close()
	tb.lin.Await("Ada to go offline", func(s testbed.State) bool { return !s.Seats[0].Online })
	awaitLobby(t, nodes[2], "players.#.name", `["Lin"]`)
}

func TestQueuePairsEachPlayerOnceWhileANodeDies(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	var everyone, survivors []*testbed.Client
	for i := range 60 {
		player := nodes[i%3].Hello(t, fmt.Sprint("Player ", i))
		everyone = append(everyone, player)
		if i%3 != 0 {
			survivors = append(survivors, player)
		}
	}

	for _, player := range everyone {
		player.Begin("queue", testbed.Fields{"game": "dice"})
	}
	everyone[0].State()
	nodes[0].Kill()

	// One may be left with no one to meet.
	testbed.Eventually(t, "the survivors to be paired", func() bool {
		unpaired := 0
		for _, player := range survivors {
			if len(player.States()) == 0 {
				unpaired++
			}
		}
		return unpaired <= 1
	})
	roomOf := map[string]string{}
	for _, player := range everyone {
		for _, state := range player.States()[:min(1, len(player.States()))] {
			if state.Seats[0].ID == state.Seats[1].ID {
				t.Errorf("%s is paired with themselves", player.Name)
			}
			for _, seat := range state.Seats {
				if other, seen := roomOf[seat.ID]; seen && other != state.Room {
					t.Errorf("%s is paired in both %s and %s", seat.Name, other, state.Room)
				}
				roomOf[seat.ID] = state.Room
			}
		}
	}
}
