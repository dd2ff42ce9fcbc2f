package archive

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/features"
)

// exportedMatch is an entry of a history, with the record that anyone may read.
type exportedMatch struct {
	Match
	Record json.RawMessage `json:"record"`
}

// Export implements [features.Feature]. It adds the player's matches, oldest first.
func (a *Archive) Export(ctx context.Context, to *features.Export) error {
	return to.List("matches", func(add func(any) error) error {
		return documents.Each(a.store, historyIndex(to.Player), func(lines []string) error {
			for some := range slices.Chunk(lines, recordsAtOnce) {
				if err := a.exportMatches(to.Player, some, add); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	})
}

func (a *Archive) exportMatches(player string, lines []string, add func(any) error) error {
	return a.eachMatch(player, lines, func(m Match, data []byte) error {
		if !json.Valid(data) { // a damaged record must not keep the player from the rest
			return add(exportedMatch{m, nil})
		}
		return add(exportedMatch{m, m.Public(data)})
	})
}
