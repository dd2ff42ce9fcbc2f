// Command parlor serves turn-based games to browsers, verifies the records of
// their matches, and measures a running server. See parlor --help.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	redislog "github.com/redis/go-redis/v9/logging"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/hub"
)

var catalog = []*games.Game{dice.Game, rps.Game, treasure.Game, blackjack.Game, chess.Game, hearts.Game, clues.Game}

const overview = `Parlor serves turn-based games that people play live in their browsers.

Usage:
  parlor [serve] [flags]     run a server
  parlor verify FILE-or-URL  check the record of a match; - is standard input
  parlor bench --url URL     load a running server, and report its speed
  parlor health              exit 0 if the server on this machine answers
  parlor version             print the version
`

// errUsage marks a command line that cannot be understood.
var errUsage = errors.New("see parlor --help")

func main() {
	redislog.Disable() // it would repeat what the store reports of an outage
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	command := "serve"
	if len(args) > 0 && (!strings.HasPrefix(args[0], "-") || strings.TrimLeft(args[0], "-") == "version") {
		command, args = strings.TrimLeft(args[0], "-"), args[1:]
	}
	var err error
	switch command {
	case "serve":
		err = runServe(ctx, args, stdout, stderr)
	case "verify":
		err = runVerify(ctx, args, stdin, stdout)
	case "bench":
		err = runBench(ctx, args, stdout, stderr)
	case "health":
		err = runHealth(ctx, args, stdout)
	case "version":
		fmt.Fprintln(stdout, version())
	case "help":
		return run(ctx, append(args, "--help"), stdin, stdout, stderr)
	default:
		err = fmt.Errorf("there is no command %q; %w", command, errUsage)
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintln(stderr, "parlor:", strings.ReplaceAll(err.Error(), "\n", "; "))
	if errors.Is(err, errUsage) || errors.Is(err, hub.ErrUnreadable) {
		return 2
	}
	return 1
}

func version() string {
	name := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("parlor %s, built with %s for %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
