package cli

import (
	"fmt"
	"os"
)

type healthCommand struct {
	addrFlag
	AddrFile text `placeholder:"FILE" help:"without --addr on the command line, read the address from this file, which the server writes"`
}

func (c *healthCommand) Run(in *invocation) error {
	addr := string(c.Addr)
	if c.AddrFile != "" && in.flags.sources["addr"] != typed {
		written, err := os.ReadFile(string(c.AddrFile))
		if err != nil {
			return fmt.Errorf("no server has started: %w", err)
		}
		addr = string(written)
	}
	body, err := fetch(in.ctx, localURL(addr)+"/healthz")
	if err != nil {
		return err
	}
	return body.Close()
}
