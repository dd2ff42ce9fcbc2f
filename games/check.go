package games

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

var validID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

func (def *Def[M, V]) check() error {
	switch {
	case def.New == nil:
		return errors.New("it needs New")
	case def.Levels < 0 || def.Levels > 0 && def.Think == nil:
		return errors.New("its Levels must be those of a Think")
	case def.PeopleOnly && def.StandIn:
		return errors.New("it cannot be for people only, and have stand-ins")
	case def.Export != nil && (!validID.MatchString(def.Export.Extension) || def.Export.MediaType == "" || def.Export.Write == nil):
		return errors.New("its Export needs Write, a MediaType, and an Extension with no dot")
	case slices.ContainsFunc(def.Offers, func(o Offer) bool { return o != OfferDraw && o != OfferUndo }):
		return errors.New("its Offers can only be OfferDraw and OfferUndo")
	}
	for _, clock := range def.Clocks {
		if err := clock.Check(); err != nil {
			return fmt.Errorf("in its Clocks, %w", err)
		}
	}
	return nil
}

func (g *Game) check() error {
	if !validID.MatchString(g.info.ID) || g.info.Title == "" {
		return errors.New("it needs a Title, and an ID of lower-case letters, digits and hyphens")
	}
	for _, option := range g.info.Options {
		if len(option.Choices) == 0 || slices.ContainsFunc(option.Choices, Choice.faulty) {
			return fmt.Errorf("the option %s needs choices that are strings, ints or bools", option.Name)
		}
	}
	for _, variant := range g.info.Variants {
		if err := variant.check(); err != nil {
			return err
		}
		for _, seats := range variant.Seats {
			if teams := g.Teams(Setup{variant.Options, seats}); g.teams != nil && (len(teams) != seats || slices.Min(teams) < 0) {
				return fmt.Errorf("with %d seats its Teams are %v, not a number from 0 for each", seats, teams)
			}
		}
	}
	for _, old := range g.earlier {
		if old.info.ID != g.info.ID || old.info.Version >= g.info.Version {
			return errors.New("each game in Earlier needs the same ID and a lower Version")
		}
	}
	return nil
}

func (v Variant) check() error {
	if len(v.Seats) == 0 || slices.Min(v.Seats) < 1 {
		return fmt.Errorf("with the options %v it needs at least one seat", v.Options)
	}
	return nil
}

func (c Choice) faulty() bool {
	switch c.Value.(type) {
	case string, int, bool:
		return false
	}
	return true
}
