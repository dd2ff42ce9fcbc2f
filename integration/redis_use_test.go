//go:build integration

package integration

import (
	"bufio"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// callsDuring gives the commands that clients send Redis while do runs, without those that scripts make.
func callsDuring(t *testing.T, redis *testbed.Redis, do func()) (calls []string) {
	t.Helper()
	conn, err := net.Dial("tcp", redis.Addr)
	testbed.Must(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "MONITOR\r\n")
	lines := bufio.NewScanner(conn)
	lines.Scan()

	do()

	const marker = "that is all"
	redis.Do("ECHO", marker)
	conn.SetReadDeadline(time.Now().Add(testbed.Patience))
	for lines.Scan() && !strings.Contains(lines.Text(), marker) {
		if !strings.Contains(lines.Text(), " lua] ") {
			calls = append(calls, lines.Text())
		}
	}
	testbed.Must(t, lines.Err())
	return calls
}

// heartbeat matches what a node sends Redis all the time.
var heartbeat = regexp.MustCompile(`\{hub\}:nodes"|:probe"|"zrangebyscore" "parlor:\{hub\}:due"`)

func TestMoveIsOneCallToRedis(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 3, redis.URL())
	tb := startTable(t, nodes[0].Site, nodes[1].Site, time.Minute)
	tb.spectator(nodes[0].Site)
	tb.spectator(nodes[1].Site)
	tb.ada.Await("both spectators", func(s testbed.State) bool { return s.Spectators == 2 })
	callsOf := func(do func()) []string {
		return slices.DeleteFunc(callsDuring(t, redis, do), func(call string) bool {
			return !strings.Contains(call, "parlor:") || heartbeat.MatchString(call)
		})
	}

	// Nodes that miss heartbeats read their rooms again, as they should. That only adds calls, so one match of a few must be clean.
	const moves, matches = 8, 4
	for match := 1; ; match++ {
		testbed.Eventually(t, "the calls that follow a start to end", func() bool {
			return len(callsOf(func() { outlast(1500 * time.Millisecond) })) == 0
		})
		calls := callsOf(func() { tb.play(moves) })
		// Each of the two nodes may also renew the room's reminder.
		appends := slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return strings.Contains(call, `:due:room"`) })
		if len(appends) == moves && len(calls) <= moves+2 {
			return
		}
		if match == matches {
			t.Fatalf("%d moves made %d calls:\n%s", moves, len(calls), strings.Join(calls, "\n"))
		}
		tb.finish(nodes[0].Site)
		tb.rematch()
	}
}

// keptForGood reports whether a key is of a kind that stays until it is pruned, or a job that stays until it is done.
var keptForGood = regexp.MustCompile(`^parlor:\{(hub\}:(format|due|due:\w+)|archive\}:replicated|` +
	`document:(record|player|rated|tournament):[^}]+\}:data|` +
	`index:(dates|bans|players|settings|(history|public|wins|ratings|chart|tournaments):[^}]+)\}:lines)$`).MatchString

func TestAnIdleNodeRunsUnderThirtyCommandsASecond(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	startNodes(t, 1, redis.URL())
	processed := func() (n int) {
		_, stats, _ := strings.Cut(redis.Do("INFO", "stats"), "total_commands_processed:") // with those in scripts
		_, err := fmt.Sscan(stats, &n)
		testbed.Must(t, err)
		return n
	}
	began, before := time.Now(), processed()
	outlast(10 * time.Second) // in which a node renews its keys once
	if rate := float64(processed()-before) / time.Since(began).Seconds(); rate >= 30 {
		t.Errorf("an idle node ran %.0f commands a second", rate)
	}
}

func TestEveryKeyExpiresAndNoneIsListed(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 1, redis.URL()) // whose first start looks for older data
	redis.Do("CONFIG", "RESETSTAT")
	nodes = append(nodes, startNodes(t, 1, redis.URL())...)
	nodes[0].Hello(t, "Kim").Create("rps", testbed.Fields{"public": true})
	quickTable(t, nodes[0].Site, nodes[1].Site).finish(nodes[1].Site)
	quickTable(t, nodes[0].Site, nodes[1].Site).play(1).spectator(nodes[1].Site)
	nodes[1].Hello(t, "Joe").Queue("rps").WantOK()
	awaitLobby(t, nodes[0], "queues.rps", "1")

	for _, command := range []string{"keys", "scan"} {
		wantEqual(t, "the server used "+command, redis.Says("cmdstat_"+command+":", "INFO", "commandstats"), false)
	}
	for key, life := range keysOf(t, redis) {
		if life == forEver && !keptForGood(key) {
			t.Errorf("%s never expires", key)
		}
	}
}

const forEver = -1

// keysOf gives every key with the time that it has left.
func keysOf(t *testing.T, redis *testbed.Redis) map[string]time.Duration {
	t.Helper()
	client, lives := redis.Client(), map[string]time.Duration{}
	keys, err := client.Keys(t.Context(), "*").Result()
	testbed.Must(t, err)
	for _, key := range keys {
		lives[key], err = client.PTTL(t.Context(), key).Result()
		testbed.Must(t, err)
	}
	return lives
}
