package cli

import (
	"crypto/rand"
	"fmt"
	"io"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/logs"
)

// owner is someone who has started the server on a terminal and given it no admin token.
type owner struct {
	terminal io.Writer
	token    string
}

// findOwner gives cfg a token for this run, if it has none and a terminal can show one.
// Otherwise it gives nil: a token must never reach a file, a pipe or a journal.
func findOwner(in *invocation, cfg *hub.Config) *owner {
	// An empty --admin-token asks for no admin API.
	if cfg.AdminToken != "" || in.flags.sources["admin-token"] != "" {
		return nil
	}
	for _, out := range []io.Writer{in.stderr, in.stdout} {
		if logs.IsTerminal(out) {
			cfg.AdminToken = rand.Text()
			return &owner{terminal: out, token: cfg.AdminToken}
		}
	}
	return nil
}

// welcome shows the owner's link. The token is in the fragment, which a browser sends to no server.
func (o *owner) welcome(url string) {
	link := url + "/admin#token=" + o.token
	fmt.Fprintf(o.terminal, `
  To play:       %s
  Owner's page:  %s

  Keep the owner's link to yourself. It works until this server stops, and the next start prints a new one.
  Leave this window open while people play. Ctrl+C stops the server.

`, url, link)
	openFromOwnWindow(o.terminal, link)
}
