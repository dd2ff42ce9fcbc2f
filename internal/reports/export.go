package reports

import (
	"context"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/features"
)

// made is a report as its reporter may see it. What was said is for the owner alone.
type made struct {
	At    int64  `json:"at"`
	Room  string `json:"room"`
	About Player `json:"about"`
}

// Export implements [features.Feature]. It adds the reports that the player has made, and nothing of any other.
func (r *Reports) Export(ctx context.Context, to *features.Export) error {
	return to.List("reports_made", func(add func(any) error) error {
		return documents.Each(r.store, namedIndex(to.Player), func(ids []string) error {
			held, err := r.read(ids...)
			if err != nil {
				return err
			}
			for _, report := range held {
				if e := report.Evidence; e != nil && e.By.ID == to.Player {
					if err := add(made{e.At, e.Room, e.About.shown()}); err != nil {
						return err
					}
				}
			}
			return ctx.Err()
		})
	})
}
