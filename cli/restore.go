package cli

import (
	"fmt"

	"github.com/parlor/parlor/hub"
)

type restoreCommand struct {
	File string `arg:"" help:"a backup, from the owner's page or --backup-dir"`
	Data text   `config:"Data" placeholder:"DIR" help:"make the store here, in a new or empty directory (default the server's)"`
}

func (c *restoreCommand) Run(in *invocation) error {
	dir, err := hub.Restore(in.ctx, c.File, in.cfg.Data)
	if err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Restored the backup into %s. Start the server with that directory as --data.\n", printable(dir))
	return nil
}
