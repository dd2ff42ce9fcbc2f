package players

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// Erase implements [features.Feature].
func (p *Players) Erase(_ context.Context, mark erasure.Mark) error {
	known, err := p.eraseProfile(mark)
	if err != nil {
		return err
	}
	if err := p.noteNames(); err != nil { // for a line that a crash has left behind
		return err
	}
	for _, game := range known.Charts {
		if err := p.eraseChart(game, mark); err != nil {
			return err
		}
	}
	return p.eraseLinks(mark)
}

func (p *Players) eraseProfile(mark erasure.Mark) (profile, error) {
	return documents.Update(p.store, profileKey(mark.Player), func(stored *profile) (edit documents.Edit) {
		if stored.Erased >= mark.At {
			return edit
		}
		alias := documents.Alias(mark.Player)
		edit.Remove = Listing(profileKey(mark.Player))
		for game, s := range stored.Standings {
			edit.Remove = append(edit.Remove, winsLines(game, alias, s)...)
		}
		for game, r := range stored.Ratings {
			edit.Remove = append(edit.Remove, ratingLines(game, alias, r)...)
			if !slices.Contains(stored.Charts, game) {
				stored.Charts = append(stored.Charts, game)
			}
		}
		*stored = profile{Erased: mark.At, Charts: stored.Charts}
		edit.At = mark.At + erasure.MarkLife.Milliseconds()
		return edit
	})
}

// eraseFirst comes before a match is counted. An erasure empties a profile, so one that
// came later, as it does after Redis has lost writes, would take the match with it.
func (p *Players) eraseFirst(m *record.Record) error {
	marks, err := p.archive.Erasures(record.Header{Seats: m.Seats}.People()...)
	for _, mark := range marks {
		if err == nil {
			_, err = p.eraseProfile(mark)
		}
	}
	return err
}

func (p *Players) eraseChart(game string, mark erasure.Mark) error {
	return documents.Each(p.store, chartIndex(game, mark.Player), func(lines []string) error {
		gone := store.Batch{Lazy: true}
		for _, point := range parsePoints(lines) {
			if record.Began(point.Match) <= mark.At {
				gone.Remove = append(gone.Remove, chartLines(game, mark.Player, point)...)
			}
		}
		return p.store.Write(gone)
	})
}
