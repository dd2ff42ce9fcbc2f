package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// checkDeclared sees that a game which asks the server to keep secrets has told the tests what they are.
func (tr *trial) checkDeclared(m *engine.Match) error {
	_, conceals := m.State().(games.Concealer)
	if !conceals && (tr.game.Info().Sealed || tr.game.HasSecret(tr.deal.Options)) {
		return errors.New("it is Sealed or has a Secret option, so it must declare its secrets as a games.Concealer")
	}
	return nil
}

// checkSecretTexts sees that no view has the text of a secret option, and that the first views do not have something of each of its rows.
// Which rows may be shown later is for the game's Concealer to say.
func (tr *trial) checkSecretTexts() error {
	for _, option := range tr.game.Info().Options {
		text, _ := tr.deal.Options[option.Name].(string)
		if !option.Secret || text == "" {
			continue
		}
		read, _ := option.Read(text) // which has accepted it before
		whole := inJSON(text)
		for i, f := range tr.frames {
			for _, seat := range f.viewers {
				view := f.sights[seat].view
				lacks := func(row games.Row) bool { return !strings.Contains(view, inJSON(row.Cells[0])) }
				if len(read.Rows) > 1 && (strings.Contains(view, whole) || i == 0 && !slices.ContainsFunc(read.Rows, lacks)) {
					return fmt.Errorf("after %d moves, %s can see all of the secret option %s: %s", i, viewer(seat), option.Name, view)
				}
			}
		}
	}
	return nil
}

// inJSON spells a text as a view does, without the quotes.
func inJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted[1 : len(quoted)-1])
}
