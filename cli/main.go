// Package cli is the whole parlor command, for a program that has games or
// settings of its own:
//
//	func main() {
//		cli.Main(hub.Config{Games: []*games.Game{myGame, chess.Game}})
//	}
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	redislog "github.com/redis/go-redis/v9/logging"

	"github.com/parlor/parlor/hub"
)

const commands = `
  parlor [serve] [flags]     run a server
  parlor new NAME            write a small working game in the new folder NAME
  parlor verify FILE-or-URL  check the record of a match; - is standard input
  parlor admin --help        list rooms and players, close, ban, pardon and erase
  parlor copy --help         copy a stopped server's data directory into Redis
  parlor bench --url URL     load a running server, and report its speed
  parlor health              exit 0 if the server on this machine answers
  parlor version             print the version and the commit
`

// program is the name that the command was run by.
var program = "parlor"

func overview() string {
	return program + " serves turn-based games that people play live in their browsers.\n\nUsage:" +
		strings.ReplaceAll(commands, "\n  parlor ", "\n  "+program+" ")
}

// errUsage marks a command line that cannot be understood.
var errUsage error = usageError{}

type usageError struct{}

func (usageError) Error() string { return "see " + program + " --help" }

// Main runs the command that the program's arguments name, and exits. The values
// of cfg are the defaults of the flags, so a flag or its variable replaces one.
// Fields that have no flag, such as Identify and OnEnd, reach the hub as they are.
func Main(cfg hub.Config) {
	program = strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	redislog.Disable() // it would repeat what the store reports of an outage
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, cfg, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, cfg hub.Config, args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	command := "serve"
	if len(args) > 0 && (!strings.HasPrefix(args[0], "-") || strings.TrimLeft(args[0], "-") == "version") {
		command, args = strings.TrimLeft(args[0], "-"), args[1:]
	}
	var err error
	switch command {
	case "serve":
		err = runServe(ctx, cfg, args, stdout, stderr)
	case "new":
		err = runNew(cfg.Games, args, stdout)
	case "verify":
		err = runVerify(ctx, cfg.Games, args, stdin, stdout)
	case "admin":
		err = runAdmin(ctx, args, stdout)
	case "copy":
		err = runCopy(ctx, cfg, args, stdout, stderr)
	case "bench":
		err = runBench(ctx, args, stdout, stderr)
	case "health":
		err = runHealth(ctx, args, stdout)
	case "version":
		fmt.Fprintln(stdout, version())
	case "help":
		return run(ctx, cfg, append(args, "--help"), stdin, stdout, stderr)
	default:
		err = fmt.Errorf("there is no command %q; %w", withoutSecrets(command, []string{command}), errUsage)
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintln(stderr, program+":", strings.ReplaceAll(err.Error(), "\n", "; "))
	if errors.Is(err, errUsage) || errors.Is(err, hub.ErrUnreadable) {
		return 2
	}
	return 1
}
