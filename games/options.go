package games

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Option is something that players choose before a match.
type Option struct {
	// Name is the option's key in messages and records.
	Name string `json:"name"`
	// Label names the option on the page.
	Label string `json:"label"`
	// Choices lists the values. The first is the default.
	Choices []Choice `json:"choices"`
}

// Choice is one value of an [Option].
type Choice struct {
	// Value is a string, an int or a bool.
	Value any `json:"value"`
	// Label names the value on the page.
	Label string `json:"label"`
}

// Options holds a value for each option of a game, by name.
type Options map[string]any

// Setup is what is settled before a match starts.
type Setup struct {
	// Options has every option of the game, each with the Value of one of its choices.
	Options Options
	// Seats is the number of seats.
	Seats int
}

// Variant is one combination of a game's options.
type Variant struct {
	Options Options `json:"options"`
	// Seats lists the numbers of seats that it can be played with. The first is the default.
	Seats []int `json:"seats"`
}

// Variant fills in the defaults of the options asked for, which may come
// straight from encoding/json. The error names an unknown option or value.
// The caller must not change the result.
func (g *Game) Variant(asked Options) (Variant, error) {
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if !slices.ContainsFunc(g.info.Options, func(o Option) bool { return o.Name == name }) {
			return Variant{}, fmt.Errorf("%s has no option %q", g.info.ID, name)
		}
	}
	options := Options{}
	for _, option := range g.info.Options {
		choice, err := option.find(asked)
		if err != nil {
			return Variant{}, err
		}
		options[option.Name] = option.Choices[choice].Value
	}
	return g.variantWith(options)
}

// variantWith may be the first to ask the game about these options, and no room is there to take a panic.
func (g *Game) variantWith(options Options) (variant Variant, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the Seats of %s panicked: %v", g.info.ID, cause)
		}
	}()
	variant = Variant{options, g.seats(options)}
	return variant, variant.check()
}

func (o Option) find(asked Options) (choice int, err error) {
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
