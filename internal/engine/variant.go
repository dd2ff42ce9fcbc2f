package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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

// Variant fills in the defaults of the options asked for, which may come
// straight from encoding/json. The error names an unknown option or value.
// The caller must not change the result.
func (g *Game) Variant(asked games.Options) (Variant, error) {
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if !slices.ContainsFunc(g.info.Options, func(o games.Option) bool { return o.Name == name }) {
			return Variant{}, fmt.Errorf("%s has no option %q", g.info.ID, name)
		}
	}
	options := games.Options{}
	for _, option := range g.info.Options {
		choice, err := findChoice(option, asked)
		if err != nil {
			return Variant{}, err
		}
		options[option.Name] = option.Choices[choice].Value
	}
	return g.variantWith(options)
}

// variantWith may be the first to ask the game about these options, and no room is there to take a panic.
func (g *Game) variantWith(options games.Options) (variant Variant, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the Seats of %s panicked: %v", g.info.ID, cause)
		}
	}()
	variant = Variant{Options: options, Seats: g.def.Seats(options)}
	return variant, gamebase.CheckSeats(options, variant.Seats)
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

func findChoice(o games.Option, asked games.Options) (choice int, err error) {
	value, ok := asked[o.Name]
	if !ok {
		return 0, nil
	}
	var values []string
	for i, c := range o.Choices {
		if n, isInt := c.Value.(int); c.Value == value || isInt && float64(n) == value {
			return i, nil
		}
		values = append(values, fmt.Sprintf("%#v", c.Value))
	}
	return 0, fmt.Errorf("the option %s must be one of %s", o.Name, strings.Join(values, ", "))
}
