package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/gamebase"
)

// Variant is one combination of a game's options.
type Variant struct {
	Options games.Options `json:"options"`
	// Seats lists the numbers of seats that it can be played with. The first is the default.
	Seats []int `json:"seats"`
	// Teams has the usual teams for each number of seats. Only the variants of an [Info] have it.
	Teams map[int][]int `json:"teams,omitempty"`
}

// Variant fills in the defaults of the options asked for, which may come straight from encoding/json.
// The error names an unknown option or value, or is an [OptionError]. The caller must not change the result.
func (g *Game) Variant(asked games.Options) (Variant, error) { return g.variant(asked, nil) }

// Previews checks options as [Game.Variant] does, and gives each typed text as the game has read it, by the option's name.
func (g *Game) Previews(asked games.Options) (map[string]games.Preview, error) {
	previews := map[string]games.Preview{}
	_, err := g.variant(asked, previews)
	return previews, err
}

// variant may be the first to ask the game about these options, and no room is there to take a panic.
func (g *Game) variant(asked games.Options, previews map[string]games.Preview) (variant Variant, err error) {
	options, err := g.fillIn(asked)
	if err != nil {
		return Variant{}, err
	}
	asking := "Read"
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the %s of %s panicked: %v", asking, g.info.ID, cause)
		}
	}()
	if err := g.readTexts(options, previews); err != nil {
		return Variant{}, err
	}
	asking = "Check"
	if g.def.Check != nil {
		if err := g.def.Check(options); err != nil {
			return Variant{}, &OptionError{Game: g.info.ID, Cause: err}
		}
	}
	asking = "Seats"
	variant = Variant{Options: options, Seats: g.def.Seats(options)}
	return variant, gamebase.CheckSeats(g.Brief(options), variant.Seats)
}

func (g *Game) fillIn(asked games.Options) (games.Options, error) {
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if !slices.ContainsFunc(g.info.Options, func(o games.Option) bool { return o.Name == name }) {
			return nil, fmt.Errorf("%s has no option %q", g.info.ID, name)
		}
	}
	options := games.Options{}
	for _, option := range g.info.Options {
		value, err := valueOf(option, asked)
		if err != nil {
			return nil, err
		}
		options[option.Name] = value
	}
	return options, nil
}

func describeVariant(def games.Def[any, any], options games.Options) Variant {
	variant := Variant{Options: options, Seats: def.Seats(options)}
	if def.Teams == nil {
		return variant
	}
	variant.Teams = map[int][]int{}
	for _, seats := range variant.Seats {
		variant.Teams[seats] = def.Teams(games.Setup{Options: options, Seats: seats})
	}
	return variant
}
