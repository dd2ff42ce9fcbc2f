package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"

	"github.com/parlor/parlor/internal/backup"
)

type backupCommand struct {
	File string `arg:"" help:"the name of a new file"`
}

func (c *backupCommand) Run(admin *adminCommand, in *invocation) error {
	if _, err := os.Lstat(c.File); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, fmt.Errorf("%s is there already; name a new file", printable(c.File)))
	}
	err := backup.Save(c.File, func(file *os.File) error {
		return admin.api().call(in.ctx, http.MethodGet, "backup", nil, file)
	})
	if err != nil {
		return fmt.Errorf("no backup was saved: %w", err)
	}
	fmt.Fprintf(in.stdout, "Saved the backup as %s.\n", printable(c.File))
	return nil
}

type adminHealthCommand struct{}

func (adminHealthCommand) Run(admin *adminCommand, in *invocation) error {
	var health json.RawMessage
	if err := admin.api().call(in.ctx, http.MethodGet, "health", nil, &health); err != nil {
		return err
	}
	out := json.NewEncoder(in.stdout)
	out.SetIndent("", "  ")
	return out.Encode(health)
}
