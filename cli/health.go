package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"strings"
)

type healthCommand struct {
	addrFlag
	AddrFile text   `placeholder:"FILE" help:"without --addr on the command line, read the address from this file, which the server writes"`
	Domain   domain `placeholder:"NAME" help:"the name for which the server serves HTTPS"`
}

// writeAddrFile writes the address, and after a space the domain if there is one.
func writeAddrFile(path, addr string, name domain) error {
	return os.WriteFile(path, []byte(strings.TrimSpace(addr+" "+string(name))), 0o644)
}

func (c *healthCommand) Run(in *invocation) error {
	addr, name := string(c.Addr), string(c.Domain)
	if name != "" && in.flags.sources["addr"] == "" {
		addr = httpsPort
	}
	if c.AddrFile != "" && in.flags.sources["addr"] != typed {
		written, err := os.ReadFile(string(c.AddrFile))
		if err != nil {
			return fmt.Errorf("no server has started: %w", err)
		}
		addr, name, _ = strings.Cut(string(written), " ")
	}
	return checkHealth(in.ctx, localURL(addr)+"/healthz", name)
}

// checkHealth asks the server on this machine, wherever DNS leads its domain.
func checkHealth(ctx context.Context, url, name string) error {
	var trust *tls.Config
	if name != "" {
		url = strings.Replace(url, "http", "https", 1)
		// Nothing secret is sent, and this machine need not know the certificate's authority.
		trust = &tls.Config{ServerName: name, InsecureSkipVerify: true}
	}
	body, err := fetch(ctx, url, trust)
	if err != nil {
		return err
	}
	return body.Close()
}
