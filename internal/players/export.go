package players

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/record"
)

// Export implements [features.Feature]. It adds the player's name, standings and ratings, and the rating after each match.
func (p *Players) Export(_ context.Context, to *features.Export) error {
	known, err := p.honouredProfile(to.Player)
	if err == nil && known.Name == "" {
		_, err = p.nameFromLastMatch(&known, to.Player)
	}
	if err != nil {
		return err
	}
	standings, ratings := map[string]Tally{}, map[string]Rating{}
	for game, s := range known.Standings {
		standings[game] = s.Tally
	}
	for game, r := range known.Ratings {
		ratings[game] = r.shown()
	}
	if err := errors.Join(to.Field("name", known.Name), to.Field("standings", standings), to.Field("ratings", ratings)); err != nil {
		return err
	}
	return to.List("rating_history", func(add func(any) error) error {
		for _, game := range slices.Sorted(maps.Keys(ratings)) {
			if err := p.exportChart(game, to.Player, known.Erased, add); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *Players) exportChart(game, player string, erased int64, add func(any) error) error {
	type gamePoint struct {
		Game string `json:"game"`
		Point
	}
	return documents.Each(p.store, chartIndex(game, player), func(lines []string) error {
		for _, point := range parsePoints(lines) {
			if record.Began(point.Match) <= erased {
				continue
			}
			if err := add(gamePoint{game, point}); err != nil {
				return err
			}
		}
		return nil
	})
}

// honouredProfile is empty for a player whose erasure is under way.
func (p *Players) honouredProfile(player string) (profile, error) {
	known, err := p.profile(player)
	if err != nil {
		return known, err
	}
	marks, err := p.archive.Erasures(player)
	if len(marks) > 0 && marks[0].At > known.Erased {
		known = profile{Erased: marks[0].At}
	}
	return known, err
}
