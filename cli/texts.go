package cli

import (
	"encoding/json"

	"github.com/parlor/parlor/internal/web"
)

type textsCommand struct{}

func (textsCommand) Run(in *invocation) error {
	set, err := web.LoadLanguages(in.cfg.Games)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(in.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(set.InEnglish())
}
