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

// commandLine is the grammar that kong reads. Beside kong's own tags, a flag may have:
//
//	config    the field of hub.Config that gives its default, and that it sets
//	variable  its variables in order of precedence, if those are not just PARLOR_<FLAG>
type commandLine struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Run a server. This is the default."`
	New     newCommand     `cmd:"" help:"Write a small working game in a new folder."`
	Texts   textsCommand   `cmd:"" help:"Print every English text of the page, as a file to translate."`
	Verify  verifyCommand  `cmd:"" help:"Check the record of a match."`
	Admin   adminCommand   `cmd:"" help:"List rooms and players, close, ban, pardon and erase."`
	Restore restoreCommand `cmd:"" help:"Make a data directory of a backup file."`
	Copy    copyCommand    `cmd:"" help:"Copy a stopped server's data directory into Redis."`
	Bench   benchCommand   `cmd:"" help:"Load a running server, and report its speed."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the server on this machine answers."`
	Version versionCommand `cmd:"" help:"Print the version and the commit."`
}

// invocation is what a command's Run method is given.
type invocation struct {
	ctx context.Context
	// cfg is the program's own, with the flags and variables applied.
	cfg   hub.Config
	flags *flagSet

	stdin          io.Reader
	stdout, stderr io.Writer
}

// program is the name that the command was run by.
var program = "parlor"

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
	exitCode := run(ctx, cfg, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	if exitCode != 0 {
		holdOwnWindow(os.Stderr)
	}
	os.Exit(exitCode)
}

func run(ctx context.Context, cfg hub.Config, args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	flags, err := parse(new(commandLine), &cfg, args, stdout)
	if err == nil {
		err = flags.parsed.Run(&invocation{ctx: ctx, cfg: cfg, flags: flags, stdin: stdin, stdout: stdout, stderr: stderr})
	}
	if err == nil || errors.Is(err, errHelped) {
		return 0
	}
	fmt.Fprintln(stderr, program+":", strings.ReplaceAll(err.Error(), "\n", "; "))
	if errors.Is(err, errUsage) || errors.Is(err, hub.ErrUnreadable) {
		return 2
	}
	return 1
}
