//go:build integration

package integration

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func quickTable(t *testing.T, adaAt, linAt testbed.Site) *table {
	t.Helper()
	tb := &table{t: t, ada: adaAt.Hello(t, "Ada"), lin: linAt.Hello(t, "Lin")}
	tb.ada.Queue("dice").WantOK()
	tb.lin.Queue("dice").WantOK()
	tb.room = tb.ada.State().Room
	wantEqual(t, "Lin's room", tb.lin.State().Room, tb.room)
	testbed.StartMatch(tb.ada, tb.lin)
	return tb
}

// useEverything goes through each thing that two nodes share.
func useEverything(t *testing.T, nodes []*testbed.Node) {
	t.Helper()
	tb := quickTable(t, nodes[0].Site, nodes[1].Site).play(3)
	sam := tb.spectator(nodes[1].Site)
	tb.ada.Chat("good luck").WantOK()
	wantEqual(t, "the chat", sam.Next("chat").Get("text").Str, "good luck")
	awaitLobby(t, nodes[0], "[online,rooms.#.room]", fmt.Sprintf(`[3,[%q]]`, tb.room))
	wantEqual(t, "Ada's rooms", tb.ada.Again(nodes[1].Site).Welcome.Get("rooms.0").Str, tb.room)

	tb.finish(nodes[1].Site)
	testbed.Eventually(t, "the standings", func() bool {
		return nodes[1].JSON(t, "/api/leaderboard?game=dice").Get("players.#").Int() == 2
	})
	wantEqual(t, "Ada's matches", nodes[1].JSON(t, "/api/players/"+tb.ada.ID+"/matches").Get("matches.#").Int(), 1)

	load := startLoad(t, nodes...)
	nodes[0].Kill()
	load.AwaitMoves(crowd.Everyone)
	load.Finish(nodes[1].Site)
}

func TestNodesShareEverythingUnderSentinel(t *testing.T) {
	t.Parallel()
	useEverything(t, startNodes(t, 2, testbed.StartSentinel(t).URL()))
}

func TestNodeStartsThoughOneSentinelIsFrozen(t *testing.T) {
	t.Parallel()
	frozen := testbed.StartRedis(t)
	frozen.Freeze()
	url := strings.Replace(testbed.StartSentinel(t).URL(), "://", "://"+frozen.Addr+",", 1)

	node := testbed.StartNode(t, "--redis", url)

	startTable(t, node.Site, node.Site, 0).finish(node.Site)
}

func TestNodesShareEverythingOnAClusterAsTheDocumentedUser(t *testing.T) {
	t.Parallel()
	// Redis 6.2 counts all of CLUSTER as dangerous, and later versions only parts of it.
	rules := strings.Replace(documented(t, "user parlor on"), "-@dangerous", "-@dangerous -cluster", 1)
	command := []any{"ACL", "SETUSER"}
	for _, word := range strings.Fields(rules)[1:] {
		command = append(command, word)
	}
	cluster := testbed.StartCluster(t)
	for _, shard := range cluster.Shards {
		shard.Do(command...)
	}
	useEverything(t, startNodes(t, 2, strings.Replace(cluster.URL(), "://", "://parlor:PASSWORD@", 1)))
}

func TestNodesShareEverythingOverTLSAsAnACLUser(t *testing.T) {
	t.Parallel()
	redis := testbed.StartSecureRedis(t)
	nodes := startNodes(t, 2, redis.URL(), "--redis-ca", redis.CA)
	useEverything(t, nodes)

	redis.Kill()
	testbed.Eventually(t, "/readyz to fail", func() bool { return !nodes[1].Ready() })
	if log := nodes[1].Output(); strings.Contains(log, redis.Password) {
		t.Errorf("the password is in the log:\n%s", log)
	}
}

func TestNodesShareEverythingWhenTheCertificateHasOnlyAName(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testbed.MutualTLS) string{
		"Sentinel": (*testbed.MutualTLS).StartSentinel, "Cluster": (*testbed.MutualTLS).StartCluster,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tls := testbed.NewMutualTLS(t)
			url := start(tls)
			wantRefusal(t, []string{"--redis", url, "--redis-ca", tls.Cert}, "--redis")
			useEverything(t, startNodes(t, 2, url, "--redis-ca", tls.Cert, "--redis-cert", tls.Cert, "--redis-key", tls.Key))
		})
	}
}

func TestAnAnnouncedServersCertificateIsChecked(t *testing.T) {
	t.Parallel()
	tls := testbed.NewMutualTLS(t)
	flags := func(url string, trusted ...string) []string {
		var roots []byte
		for _, file := range append(trusted, tls.Cert) {
			pem, err := os.ReadFile(file)
			testbed.Must(t, err)
			roots = append(roots, pem...)
		}
		return []string{"--redis", url, "--redis-ca", testbed.WriteTemp(t, "roots.pem", roots), "--redis-cert", tls.Cert, "--redis-key", tls.Key}
	}

	wantRefusal(t, flags(tls.StartSentinelOf("elsewhere.test")), "valid for elsewhere.test")
	testbed.StartNode(t, flags(tls.StartSentinelOf("127.0.0.1"))...)
	untrusted, _ := tls.StartSentinelOf("localhost")
	wantRefusal(t, flags(untrusted), "unknown authority")
	wantText(t, testbed.StartNode(t, flags(untrusted+"?skip_verify=true")...).Output(), "certificate is not checked")
	wantText(t, testbed.StartNode(t, flags(testbed.StartRedis(t).URL())...).Output(), "not encrypted")
}

func TestURLOfTheWrongKindIsToldTheRightOne(t *testing.T) {
	t.Parallel()
	cluster, sentinel := testbed.StartCluster(t), testbed.StartSentinel(t)
	for url, remedy := range map[string]string{
		cluster.Shards[0].URL():                                                     "redis+cluster://",
		cluster.Shards[1].URL() + "/1":                                              "redis+cluster://",
		"redis+cluster://" + sentinel.Master.Addr:                                   "take +cluster out",
		strings.NewReplacer("+sentinel", "", "/parlor", "").Replace(sentinel.URL()): "redis+sentinel://",
	} {
		wantRefusal(t, []string{"--redis", url}, remedy)
	}
}

func TestSlotOnTheMoveHoldsUpOnlyItsOwnRoom(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t)
	node := testbed.StartNode(t, "--redis", cluster.URL())
	moved, other := startTable(t, node.Site, node.Site, shortClock).play(1), startTable(t, node.Site, node.Site, 0)
	thinking := startTable(t, node.Site, node.Site, shortClock)

	finishMove, finishThinkers := cluster.BeginMove(journalKey(moved)), cluster.BeginMove(journalKey(thinking))
	wantUnavailable(t, moved)
	other.play(4)
	outlast(shortClock)
	for tb, finish := range map[*table]func(){moved: finishMove, thinking: finishThinkers} {
		before := tb.ada.State().Seq
		finish()
		tb.ada.Await("the room to judge its clock", func(s testbed.State) bool { return s.Seq > before })
		tb.finish(node.Site)
	}
	if log := node.Output(); strings.Contains(log, "not taking writes") {
		t.Errorf("one slot made an outage:\n%s", log)
	}
}

func journalKey(tb *table) string { return "parlor:{room:" + tb.room + "}:journal" }

func holds(shard *testbed.Redis, name string) bool { return shard.Says(name, "KEYS", "*"+name+"*") }

// shardWhere gives the shard that has the nodes' own keys and channels, or one that has not.
func shardWhere(cluster *testbed.Cluster, holdsTheHub bool) *testbed.Redis {
	return cluster.Shards[slices.IndexFunc(cluster.Shards, func(shard *testbed.Redis) bool {
		return holds(shard, "{hub}") == holdsTheHub
	})]
}

func TestFrozenShardStopsOnlyItsOwnRooms(t *testing.T) {
	t.Parallel()
	for name, holdsTheHub := range map[string]bool{"with the nodes' keys": true, "with only rooms": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cluster := testbed.StartCluster(t, "--cluster-require-full-coverage", "no")
			nodes := startNodes(t, 2, cluster.URL())
			frozen := shardWhere(cluster, holdsTheHub)
			tableOn := func(shard *testbed.Redis, clock time.Duration) *table {
				tb := &table{t: t, ada: nodes[0].Hello(t, "Ada"), lin: nodes[1].Hello(t, "Lin")}
				tb.room = tb.ada.Create("dice", testbed.Fields{"clock": clock.Seconds()})
				cluster.Move(journalKey(tb), shard) // before the clock runs
				tb.lin.Insist("join", testbed.Fields{"room": tb.room}).WantOK()
				tb.ada.Insist("ready", nil).WantOK()
				tb.lin.Insist("ready", nil).WantOK()
				return tb.play(2)
			}
			outside := tableOn(cluster.Other(frozen), 0)
			load := startLoad(t, nodes...)
			inside := tableOn(frozen, shortClock)

			frozen.Freeze()
			wantUnavailable(t, inside)
			outlast(shortClock)
			if !holdsTheHub {
				outside.play(4)
			}
			frozen.Thaw()
			back := time.Now()

			inside.play(1)
			promptly(t, "resuming", time.Since(back), 4*time.Second)
			inside.finish(nodes[0].Site)
			outside.finish(nodes[1].Site)
			load.Finish(nodes[0].Site)
		})
	}
}

func TestTwoDeploymentsOnOneRedisNeverMeet(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	ours := testbed.StartNode(t, "--redis", redis.URL())
	tb := quickTable(t, ours.Site, ours.Site)
	ours.Hello(t, "Kim").Queue("rps").WantOK()

	for _, theirs := range []*testbed.Node{
		testbed.StartNode(t, "--redis", redis.URL()+"/1"),
		testbed.StartNode(t, "--redis", redis.URL(), "--redis-prefix", "other"),
	} {
		ada := tb.ada.Again(theirs.Site)
		wantEqual(t, "Ada's rooms over there", ada.Welcome.Get("rooms.#").Int(), 0)
		ada.Insist("join", testbed.Fields{"room": tb.room}).WantError("room_not_found")
		ada.Queue("rps").WantOK()
		awaitLobby(t, theirs, "[online,queues.rps,rooms.#]", "[1,1,0]")
		quickTable(t, theirs.Site, theirs.Site).finish(theirs.Site)
	}

	awaitLobby(t, ours, "[online,queues.rps,rooms.#]", "[3,1,1]")
	wantEqual(t, "players in our standings", ours.JSON(t, "/api/leaderboard?game=dice").Get("players.#").Int(), 0)
	tb.finish(ours.Site)
}
