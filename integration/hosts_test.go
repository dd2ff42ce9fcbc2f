//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// soonAbsent is how long someone must be gone, on these tests' nodes, before the others may act without them.
var soonAbsent = testbed.Waits{"absent": 2 * time.Second}

func startHastyPair(t *testing.T) (doomed, survivor *testbed.Node) {
	t.Helper()
	url := testbed.StartRedis(t).URL()
	return testbed.StartHastyNode(t, soonAbsent, "--redis", url), testbed.StartHastyNode(t, soonAbsent, "--redis", url)
}

// untilAllowed sends a request for as long as it is forbidden.
func untilAllowed(t *testing.T, c *testbed.Client, kind string, fields testbed.Fields) {
	t.Helper()
	testbed.Eventually(t, kind+" to be allowed", func() bool { return c.Insist(kind, fields).Want("ok", "forbidden").Outcome() == "ok" })
}

func followPlaces(c *testbed.Client, at testbed.Site) *testbed.Client {
	lobby := c.Again(at)
	lobby.Insist("lobby", nil).WantOK()
	return lobby
}

func TestWhatAHostHasSetOutlastsAKill(t *testing.T) {
	t.Parallel()
	for store, newStore := range storeFlags {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			node := testbed.StartHastyNode(t, soonAbsent, newStore(t)...)
			host, ada, lin := node.Hello(t, "Screen"), node.Hello(t, "Ada"), node.Hello(t, "Lin")
			room := host.Create("dice", testbed.Fields{"host": true, "sit": false})
			ada.Join(room).WantOK()
			lin.Watch(room).WantOK()
			host.Send("remove", testbed.Fields{"player": lin.ID, "bar": true}).WantOK()
			host.Send("settle", testbed.Fields{"chat": "phrases", "locked": true}).WantOK()

			node.Restart()
			followPlaces(host, node.Site).Gets("places", "places.#.[room,host,attended]", `[["`+room+`",true,false]]`)
			node.Hello(t, "Sam").Insist("watch", testbed.Fields{"room": room}).WantError("forbidden")
			ada = ada.Again(node.Site)
			ada.Insist("join", testbed.Fields{"room": room}).WantOK()
			ada.Sees("[host,chat,locked]", `["`+host.ID+`","phrases",true]`)
			untilAllowed(t, ada, "arrange", testbed.Fields{"seats": []any{nil, ada.ID}})

			host = host.Again(node.Site)
			host.Watch(room).WantOK()
			ada.Send("fill", nil).WantError("forbidden")
			host.Send("settle", testbed.Fields{"locked": false}).WantOK()
			lin.Again(node.Site).Join(room).WantError("forbidden")
		})
	}
}

func TestATableGoesOnWithoutAHostAndAPlayerWhoseNodeDied(t *testing.T) {
	t.Parallel()
	doomed, survivor := startHastyPair(t)
	host, ada, lin := doomed.Hello(t, "Screen"), doomed.Hello(t, "Ada"), survivor.Hello(t, "Lin")
	room := host.Create("dice", testbed.Fields{"host": true, "sit": false, "clock": 0})
	ada.Join(room).WantOK()
	ada.Chat("before Lin came").WantOK()
	lin.Send("join", testbed.Fields{"room": room, "past": true}).WantOK()
	lin.Gets("chat", "[text,past]", `["before Lin came",true]`)
	testbed.StartMatch(ada, lin)
	outlast(soonAbsent["absent"])
	lin.Send("remove", testbed.Fields{"player": ada.ID}).WantError("forbidden")
	lin.Send("fill", nil).WantError("forbidden")

	doomed.Kill()
	killed := time.Now()
	untilAllowed(t, lin, "remove", testbed.Fields{"player": ada.ID})
	if had := time.Since(killed); had < soonAbsent["absent"] {
		t.Errorf("Ada had only %v to find another node", had)
	}
	untilAllowed(t, lin, "fill", nil)

	ada = ada.Again(survivor.Site)
	ada.Send("watch", testbed.Fields{"room": room, "past": true}).WantOK()
	ada.Sees("[removed,out]", `[["`+ada.ID+`"],["removed",null]]`)
	ada.Gets("chat", "[text,past]", `["before Lin came",true]`)
}

func TestPlacesArePromptAcrossNodesAndAfterAKill(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, testbed.StartRedis(t).URL())
	tb := startTable(t, nodes[0].Site, nodes[1].Site, time.Minute).play(2)

	nodes[1].Kill()
	lobby := followPlaces(tb.lin, nodes[2].Site)
	lobby.Gets("places", "places.0.[phase,your_turn]", `["playing",false]`)

	moved := time.Now()
	tb.ada.Move(1, "roll").WantOK()
	told := lobby.Gets("places", "places.0.your_turn", "true")
	promptly(t, "telling Lin of her turn", time.Since(moved), 2*time.Second)
	if told.Get("places.0.attended").Bool() { // until her node is given up
		lobby.Gets("places", "places.0.[your_turn,attended]", "[true,false]")
	}
}

func TestPlacesCatchUpWithWhatASubscriptionMissed(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 2, redis.URL())
	tb := startTable(t, nodes[0].Site, nodes[0].Site, 0)
	tb.lin.Close()
	lobby := followPlaces(tb.lin, nodes[1].Site)
	lobby.Gets("places", "places.0.[phase,your_turn,attended]", `["playing",false,false]`)

	nodes[1].Freeze()
	redis.Do("CLIENT", "KILL", "TYPE", "pubsub")
	tb.ada.Insist("move", testbed.Fields{"n": 0, "move": "roll"}).WantOK()
	nodes[1].Thaw()
	lobby.Gets("places", "places.0.your_turn", "true")
}
