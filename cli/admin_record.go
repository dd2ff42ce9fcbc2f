package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/record"
)

type recordCommand struct {
	Match string `arg:"" help:"a match's id, or the link of its replay"`
}

func (c *recordCommand) Run(admin *adminCommand, in *invocation) error {
	match := replayLink.ReplaceAllString(strings.TrimSpace(c.Match), "$2")
	if !record.ValidMatchID(match) {
		return fmt.Errorf("%.100q is neither a match's id nor the link of its replay; %w", c.Match, errUsage)
	}
	var whole json.RawMessage
	if err := admin.api().call(in.ctx, http.MethodGet, "matches/"+match, nil, &whole); err != nil {
		return err
	}
	_, err := fmt.Fprintf(in.stdout, "%s\n", whole)
	return err
}
