package games

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/parlor/parlor/internal/gamebase"
)

var validID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

func (d *definition[M, V]) check() error {
	return cmp.Or(d.def.checkFields(), d.def.checkOptions(d.combinations), d.def.checkEarlier())
}

func (def *Def[M, V]) checkFields() error {
	switch {
	case def.New == nil:
		return errors.New("it needs New")
	case !validID.MatchString(def.ID) || def.Title == "":
		return errors.New("it needs a Title, and an ID of lower-case letters, digits and hyphens")
	case def.Levels < 0 || def.Levels > 0 && def.Think == nil:
		return errors.New("its Levels must be those of a Think")
	case def.UnevenTeams && def.Teams == nil:
		return errors.New("it needs Teams to have UnevenTeams")
	case def.PeopleOnly && def.StandIn:
		return errors.New("it cannot be for people only, and have stand-ins")
	case def.Export != nil && (!validID.MatchString(def.Export.Extension) || def.Export.MediaType == "" || def.Export.Write == nil):
		return errors.New("its Export needs Write, a MediaType, and an Extension with no dot")
	case slices.ContainsFunc(def.Offers, func(o Offer) bool { return o != OfferDraw && o != OfferUndo }):
		return errors.New("its Offers can only be OfferDraw and OfferUndo")
	}
	for _, clock := range def.Clocks {
		if err := gamebase.Clock(clock).Check(); err != nil {
			return fmt.Errorf("in its Clocks, %w", err)
		}
	}
	return nil
}

func (def *Def[M, V]) checkOptions(combinations []Options) error {
	for _, option := range def.Options {
		if err := option.check(); err != nil {
			return fmt.Errorf("the option %s %w", option.Name, err)
		}
	}
	if def.Check != nil {
		if err := def.Check(combinations[0]); err != nil {
			return fmt.Errorf("its Check refuses the default options: %w", err)
		}
	}
	for _, options := range combinations {
		counts := def.Seats(options)
		if err := gamebase.CheckSeats(options, counts); err != nil {
			return err
		}
		if def.Teams == nil {
			continue
		}
		for _, seats := range counts {
			if teams := def.Teams(Setup{Options: options, Seats: seats}); len(teams) != seats || slices.Min(teams) < 0 {
				return fmt.Errorf("with %d seats its Teams are %v, not a number from 0 for each", seats, teams)
			}
		}
	}
	return nil
}

func (def *Def[M, V]) checkEarlier() error {
	for _, game := range def.Earlier {
		earlier := (*gamebase.Game)(game).Definition().(untyped).Untyped()
		if earlier.ID != def.ID || earlier.Version >= def.Version {
			return errors.New("each game in Earlier needs the same ID and a lower Version")
		}
	}
	return nil
}

func (o Option) check() error {
	switch {
	case o.Kind != "" && o.Kind != Number && o.Kind != Lines:
		return errors.New("can only have the Kind Number or Lines")
	case o.Kind == "" && (len(o.Choices) == 0 || slices.ContainsFunc(o.Choices, Choice.faulty)):
		return errors.New("needs choices that are strings, ints or bools")
	case o.Kind != "" && len(o.Choices) > 0:
		return errors.New("cannot have both a Kind and Choices")
	case o.Kind == Number && (o.Min >= o.Max || o.Default < o.Min || o.Default > o.Max):
		return errors.New("needs a Min below its Max, and a Default from Min to Max")
	case o.Kind == Lines && o.Read == nil:
		return errors.New("needs Read")
	case o.Kind != Lines && (o.Read != nil || o.Secret || len(o.Examples) > 0):
		return errors.New("must be of Lines to have Read, Secret or Examples")
	}
	for _, example := range o.Examples {
		if _, err := o.Read(example.Text); err != nil {
			return fmt.Errorf("refuses its own example %q: %w", example.Label, err)
		}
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
