package engine

import (
	"bufio"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games/chess/internal/rules"
)

var (
	stockfishPath = flag.String("stockfish", "", "the program for TestAgainstStockfish, such as /usr/games/stockfish")
	moveTime      = flag.Duration("move-time", 20*time.Millisecond, "each side's time for a move in TestAgainstStockfish")
)

func TestAgainstStockfish(t *testing.T) {
	if *stockfishPath == "" {
		t.Skip("it takes minutes; give -stockfish to run it")
	}
	const games = 40
	ours := func(game rules.Game) rules.Move { return Choose(t.Context(), game, 3, *moveTime) }
	points := contest(t, games, ours, weakestStockfish(t))
	t.Logf("level 3 has %v of %d", points, games)
	if points <= games/2 {
		t.Error("that is not more than half")
	}
}

func weakestStockfish(t *testing.T) player {
	t.Helper()
	program := exec.CommandContext(t.Context(), *stockfishPath)
	in, _ := program.StdinPipe() // These fail only if Start does.
	out, _ := program.StdoutPipe()
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = program.Wait() })
	fmt.Fprintln(in, "uci\nsetoption name Skill Level value 0")
	lines := bufio.NewScanner(out)
	return func(game rules.Game) rules.Move {
		fmt.Fprintf(in, "position fen %s\ngo movetime %d\n", game.FEN(), moveTime.Milliseconds())
		for lines.Scan() {
			if words := strings.Fields(lines.Text()); len(words) > 1 && words[0] == "bestmove" {
				move, _ := rules.ParseMove(words[1])
				return move
			}
		}
		t.Fatal("Stockfish has stopped")
		return rules.Move{}
	}
}
