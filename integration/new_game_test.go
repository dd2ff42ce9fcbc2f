//go:build integration

package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// typed is a command line as someone types it in a directory, with Go's own defaults.
func typed(t *testing.T, dir, line string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-buildvcs=auto", "REDIS_URL=", "GIT_CONFIG_GLOBAL="+os.DevNull)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func printedBy(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// wantToServe runs a command line until the server that it builds and starts offers a game.
func wantToServe(t *testing.T, cmd *exec.Cmd, game string) {
	t.Helper()
	addr := testbed.FreeAddr(t)
	site, exited := testbed.Site{URL: "http://" + addr}, make(chan struct{})
	var output strings.Builder
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "PARLOR_ADDR="+addr), &output, &output
	testbed.Must(t, cmd.Start())
	go func() { _ = cmd.Wait(); close(exited) }()
	defer func() { _ = cmd.Cancel(); <-exited }()
	testbed.Within(t, 10*time.Minute, "it to build and start", func() bool {
		select {
		case <-exited:
			t.Fatalf("%s exited:\n%s", cmd, &output)
		default:
		}
		return site.Status("/readyz") == 200
	})
	wantText(t, site.Get(t, "/api/games"), game)
}

// followNew runs parlor new outside the checkout, and then the steps that it prints. It gives the game's binary.
func followNew(t *testing.T) string {
	home := t.TempDir()
	printed := printedBy(t, typed(t, home, `mkdir "Ada's games"; '`+testbed.Binary(t)+`' new "Ada's games/lucky-pig"`))
	steps := regexp.MustCompile(`(?m)^  .*\n`).FindAllString(printed, -1)
	if len(steps) != 4 {
		t.Fatalf("want four steps in\n%s", printed)
	}
	cd, test, run, build := steps[0], steps[1], steps[2], steps[3]

	commit := printedBy(t, typed(t, home, cd+"git init -q; git add .; git -c user.name=Ada -c user.email=ada@example.com commit -qm Start; git rev-parse HEAD"))
	wantText(t, printedBy(t, typed(t, home, cd+test)), "ok  \texample.com/lucky-pig")
	wantToServe(t, typed(t, home, cd+run), `"Lucky Pig"`)
	printedBy(t, typed(t, home, cd+build))

	wantText(t, printedBy(t, typed(t, home, cd+"./lucky-pig version")), "lucky-pig v0.0.0-", "commit "+strings.TrimSpace(commit)+",")
	return filepath.Join(home, "Ada's games", "lucky-pig", "lucky-pig")
}

func TestANewGameIsPlayedOnTwoNodesAndVerified(t *testing.T) {
	t.Parallel()
	binary := followNew(t)
	redis := testbed.StartRedis(t)
	first, second := testbed.StartNodeAs(t, []string{binary}, "--redis", redis.URL()), testbed.StartNodeAs(t, []string{binary}, "--redis", redis.URL())
	players := []*testbed.Client{first.Hello(t, "Ada"), second.Hello(t, "Lin")}
	players[1].Join(players[0].Create("lucky-pig", testbed.Fields{"clock": 0})).WantOK()
	testbed.StartMatch(players...)

	state := players[0].State()
	for !state.Finished() {
		mover, seq := players[state.Turn[0]], state.Seq
		you := mover.Await("their turn", func(s testbed.State) bool { return s.Seq >= seq && s.MyTurn() }).You
		mover.Insist("move", testbed.Fields{"n": you.N, "move": you.Moves[len(you.Moves)-1]}).Want("ok", "stale_move")
		state = mover.Await("the move", func(s testbed.State) bool { return s.You.N > you.N })
	}
	wantEqual(t, "the reason", state.Reason, "played")

	record := second.Get(t, "/api/matches/"+state.Match)
	forged := testbed.WriteTemp(t, "forged.json", []byte(strings.Replace(record, `"hold"`, `"roll"`, 1)))
	for source, exitCode := range map[string]int{first.URL + "/m/" + state.Match: 0, forged: 1} {
		verify := testbed.Start(t, binary, "verify", source)
		wantEqual(t, "the exit code of verify "+source, verify.ExitCode(), exitCode)
	}
}
