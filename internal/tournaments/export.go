package tournaments

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/features"
)

// Export implements [features.Feature]. It adds every tournament that the player hosts or has entered, as its follower gets it.
func (all *Tournaments) Export(ctx context.Context, to *features.Export) error {
	return to.List("tournaments", func(add func(any) error) error {
		var last string // a host who plays has two notes in a row
		return documents.Each(all.cfg.Store, notesIndex(to.Player), func(notes []string) error {
			for _, note := range notes {
				if codeIn(note) == last {
					continue
				}
				last = codeIn(note)
				message, err := all.ownMessage(last, to.Player)
				if message != nil {
					err = add(message)
				}
				if err != nil && !errors.Is(err, errNotFound) {
					return err
				}
			}
			return ctx.Err()
		})
	})
}
