//go:build integration

package integration

import (
	"context"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// outputIn runs a program in a directory. Builds can take long on a busy machine, so it has no time limit.
func outputIn(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func buildBot(t *testing.T, name string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), name)
	outputIn(t, testbed.Path("examples/"+name), "go", "build", "-o", binary)
	return binary
}

func awaitPrinted(t *testing.T, p *testbed.Process, text string) {
	t.Helper()
	testbed.Within(t, 3*testbed.Patience, "a program to print "+text, func() bool { return p.Exited() || strings.Contains(p.Output(), text) })
	wantText(t, p.Output(), text)
}

// playRandomly plays a quick match, and calls between before each move.
func playRandomly(t *testing.T, node *testbed.Node, queue protocol.Request, between func(moves int)) *protocol.State[any, string] {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 6*testbed.Patience)
	defer cancel()
	ada, err := client.Dial[any, string](ctx, client.Config{URL: node.URL, Name: "Ada"})
	testbed.Must(t, err)
	defer ada.Close()
	_, err = ada.Send(ctx, queue)
	testbed.Must(t, err)
	end, err := ada.Play(ctx, func(s *protocol.State[any, string]) (string, error) {
		between(s.You.N)
		return s.You.Moves[rand.N(len(s.You.Moves))], nil
	})
	testbed.Must(t, err)
	return end
}

func TestGoBotPlaysThroughAKilledNodeAndAKilledRedis(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 2, redis.URL())
	bot := testbed.Start(t, buildBot(t, "bot"), "-url", nodes[0].URL)
	awaitPrinted(t, bot, "waiting")
	end := playRandomly(t, nodes[1], protocol.Request{Type: "queue", Game: "dice"}, func(moves int) {
		switch moves {
		case 1:
			nodes[0].Restart()
		case 3:
			redis.Restart()
		}
	})
	wantEqual(t, "the bot's exit code", bot.ExitCode(), 0)
	wantText(t, bot.Output(), end.Results[1-end.You.Seat]+": match "+end.Match)
	wantEqual(t, "the moves on record", nodes[1].JSON(t, "/api/matches/"+end.Match).Get("moves.#").Int(), 10)
}

func TestStockfishPlaysFromTheQueue(t *testing.T) {
	t.Parallel()
	stockfish, err := exec.LookPath("stockfish")
	if err != nil {
		stockfish = "/usr/games/stockfish"
	}
	node, binary, tokenFile := testbed.StartNode(t), buildBot(t, "uci-bot"), filepath.Join(t.TempDir(), "token")
	start := func(flags ...string) *testbed.Process {
		return testbed.Start(t, append([]string{binary, "-url", node.URL, "-token-file", tokenFile}, flags...)...)
	}

	bot := start("-matches", "1", "-move-time", "30ms", "-bank", "900", "-increment", "10", stockfish)
	awaitPrinted(t, bot, "waiting")
	first := playRandomly(t, node, protocol.Request{Type: "queue", Game: "chess", Bank: 900, Increment: 10}, func(moves int) {
		if moves == 1 {
			node.Restart()
		}
	})
	wantEqual(t, "how the match ended", first.Reason, "played")
	wantEqual(t, "the exit code", bot.ExitCode(), 0)
	wantText(t, bot.Output(), "reconnecting", first.Results[1-first.You.Seat]+` against "Ada": match `+first.Match)

	// Now it shares out its own time, of which the overhead leaves it little.
	bot = start("-option", "move overhead = 5000", "-bank", "180", "-increment", "2", stockfish)
	awaitPrinted(t, bot, "waiting")
	second := playRandomly(t, node, protocol.Request{Type: "queue", Game: "chess", Bank: 180, Increment: 2}, func(moves int) {
		if moves == 1 {
			wantEqual(t, "the exit code after SIGTERM", bot.Stop(), 0)
		}
	})
	wantEqual(t, "how a bot that is stopped ends its match", second.Reason, "resigned")
	wantEqual(t, "the player in the second run", second.Played[1-second.You.Seat], first.Played[1-first.You.Seat])
	wantText(t, first.Played[1-first.You.Seat].Name, "Stockfish")

	awaitPrinted(t, start("-option", "Wisdom=1", stockfish), `has no option "Wisdom"`)
	awaitPrinted(t, start("true"), "without saying uciok")
}

func TestBenchRidesThroughAKill(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t)
	bench := testbed.Start(t, testbed.Binary(t), "bench", "--url", node.URL, "--rooms", "4", "--spectators", "1", "--rate", "40", "--duration", "1h", "--json")
	awaitPrinted(t, bench, "moves/s")
	node.Restart()
	testbed.Within(t, 3*testbed.Patience, "each room to finish a match or two", func() bool {
		return node.Admin.Metric(t, "parlor_moves_total") > 80
	})
	wantEqual(t, "the exit code", bench.Stop(), 0)
	errors := gjson.Get(regexp.MustCompile(`\{.*`).FindString(bench.Output()), "errors_by_kind")
	wantEqual(t, "the connections that dropped", errors.Get("dropped").Int() >= 12, true)
	wantEqual(t, "those that did not come back", errors.Get("disconnected").Int(), 0)
}

func TestNpmPackageWorksElsewhereFromStrictTypeScript(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testbed.Must(t, os.CopyFS(dir, os.DirFS("testdata/npm-user")))
	outputIn(t, testbed.Path("client/js"), "npm", "pack", "--pack-destination", dir)
	packed, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	outputIn(t, dir, "npm", "install", "--offline", "--no-audit", "--no-fund", "--install-links", "--omit=peer", packed[0], testbed.Path("node_modules/ws"))
	outputIn(t, dir, testbed.Path("node_modules/.bin/tsc"))

	adminToken := strings.Repeat("a1b2", 10)
	node := testbed.StartNode(t, "--admin-token", adminToken)
	user := testbed.Start(t, "node", filepath.Join(dir, "play.js"), node.URL)
	awaitPrinted(t, user, "10 rolls")
	wantText(t, user.Output(), "asked for ws://"+node.Addr+"/ws?from=npm", "a link of 10", "pong", "too big: bad_request", "refused: illegal_move")
	wantEqual(t, "the exit code", user.ExitCode(), 0)

	user = testbed.Start(t, "node", filepath.Join(dir, "turned-away.js"), node.URL)
	awaitPrinted(t, user, "welcome, p")
	banned, err := node.With("Authorization", "Bearer "+adminToken).Fetch(http.MethodPut, "/admin/bans/"+regexp.MustCompile(`p[0-9a-f]{20}`).FindString(user.Output()))
	testbed.Must(t, err)
	wantEqual(t, "the status of the ban", banned.Status, http.StatusNoContent)
	wantEqual(t, "the exit code", user.ExitCode(), 0)
	wantText(t, user.Output(), "Ada is forbidden", "Lin is bad_auth")
}
