package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

const adminHelp = `Usage: %s admin COMMAND [flags]

  rooms                 list the rooms that have a connection, private ones too
  players               list who is connected, and from which address
  bans                  list the bans
  close CODE            close a room; a running match gets no result
  ban WHO [--hours N]   ban a player's id or an address, for good or for N hours
  pardon WHO            end a ban
  erase ID              delete a player's name, history and ratings

Flags:
  --admin-token SECRET  the server's; PARLOR_ADMIN_TOKEN keeps it out of the shell's history
  --url URL             the server's address, or PARLOR_URL
  --addr HOST:PORT      without --url, where the server listens on this machine (default %s);
                        PARLOR_ADDR and PORT are read too
`

// adminChange is a command that does something to one thing.
type adminChange struct{ takes, method, path, done string }

var adminChanges = map[string]adminChange{
	"close":  {"a room's code", http.MethodDelete, "rooms/", "Closed room %s."},
	"ban":    {"a player's id or an address", http.MethodPut, "bans/", "Banned %s."},
	"pardon": {"a player's id or an address", http.MethodDelete, "bans/", "No ban holds for %s now."},
	"erase":  {"a player's id", http.MethodDelete, "players/", "Whatever was kept of %s is being erased."},
}

func runAdmin(ctx context.Context, args []string, stdout io.Writer) error {
	var api adminAPI
	var body struct {
		Hours *float64 `json:"hours,omitempty"`
	}
	addr, fs := address(defaultAddr), flag.NewFlagSet("admin", flag.ContinueOnError)
	fs.Var(&addr, "addr", "")
	fs.StringVar(&api.url, "url", "", "")
	fs.Var((*secret)(&api.token), "admin-token", "")
	fs.Func("hours", "", func(text string) error {
		hours, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if body.Hours = &hours; err != nil || !(hours > 0 && hours <= 1e6) {
			return errors.New("write a number above 0, like 24 or 0.5")
		}
		return nil
	})
	words, flags := splitWords(args)
	switch err := parseFlags(fs, flags, io.Discard); {
	case errors.Is(err, flag.ErrHelp), err == nil && len(words) == 0:
		fmt.Fprintf(stdout, adminHelp, program, defaultAddr)
		return nil
	case err != nil:
		return err
	}
	api.url = cmp.Or(api.url, localURL(string(addr)))

	// A word that is not understood is not quoted, since it might be the token.
	command, target := words[0], strings.TrimSpace(strings.Join(words[1:], " "))
	list, lists := adminLists[command]
	change, changes := adminChanges[command]
	switch {
	case !lists && !changes:
		return fmt.Errorf("the commands of admin are rooms, players, bans, close, ban, pardon and erase; %w", errUsage)
	case body.Hours != nil && command != "ban":
		return fmt.Errorf("only ban takes --hours; %w", errUsage)
	case lists && target != "":
		return fmt.Errorf("admin %s takes only flags; %w", command, errUsage)
	case lists:
		return list(ctx, api, stdout)
	case target == "" || len(words) > 2 && command != "close":
		return fmt.Errorf("admin %s takes %s; %w", command, change.takes, errUsage)
	case command == "close": // a whole invite link does not fit in a path
		var err error
		if target, err = protocol.ParseRoomCode(target); err != nil {
			return err
		}
	}
	if err := api.call(ctx, change.method, change.path+url.PathEscape(target), body, nil); err != nil {
		return err
	}
	fmt.Fprintf(stdout, change.done+"\n", printable(target))
	return nil
}

// splitWords lets flags come anywhere. Each of them has a value, and all after "--" are words.
func splitWords(args []string) (words, flags []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(words, args[i+1:]), flags
		case !strings.HasPrefix(arg, "-"):
			words = append(words, arg)
		case strings.Contains(arg, "=") || i+1 == len(args):
			flags = append(flags, arg)
		default:
			flags, i = append(flags, arg, args[i+1]), i+1
		}
	}
	return words, flags
}
