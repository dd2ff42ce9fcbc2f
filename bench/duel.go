package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// runDuel plays Parlor's search against boardgame.io's. peers/duel.mjs holds the matches, and prints the result.
func (l *lab) runDuel(ctx context.Context) error {
	player, err := l.buildPlayer(ctx)
	if err != nil {
		return err
	}
	if err := l.installPeers(ctx); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "node", "peers/duel.mjs", player, strconv.Itoa(l.duel), strconv.FormatInt(l.move.Microseconds(), 10))
	cmd.Env = []string{"NODE_ENV=production", "PATH=" + os.Getenv("PATH")}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// buildPlayer builds the Connect Four example with duel/player.go in place of its main.go, so the rules are those that an author reads.
func (l *lab) buildPlayer(ctx context.Context) (string, error) {
	binary, overlay := filepath.Join(l.dir, "player"), filepath.Join(l.dir, "overlay.json")
	return binary, l.once("building the Connect Four player", func() error {
		replace, _ := json.Marshal(map[string]map[string]string{"Replace": {"main.go": "../../bench/duel/player.go"}}) // strings always encode
		if err := os.WriteFile(overlay, replace, 0o600); err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, "go", "build", "-tags", "duel", "-overlay", overlay, "-o", binary, ".")
		cmd.Dir, cmd.Env = "../examples/connect-four", append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	})
}
