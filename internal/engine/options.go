package engine

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// OptionError is a fault that a person can make while filling in a game's form.
type OptionError struct {
	// Option is empty if the fault is in how the options go together.
	Option string
	// Game is given if the Cause is in the game's own words. Any other Cause is a refusal of package protocol.
	Game  string
	Cause error
}

func (e *OptionError) Error() string { return e.Cause.Error() }
func (e *OptionError) Unwrap() error { return e.Cause }

// Brief gives the options without those of lines, which may be long or secret. It also asks the earlier versions
// of the game, under which the options may have been chosen. The caller must not change the result.
func (g *Game) Brief(options games.Options) games.Options {
	for _, option := range g.info.Options {
		if option.Kind == games.Lines {
			options = maps.Clone(options)
			delete(options, option.Name)
		}
	}
	for _, earlier := range g.def.Earlier {
		options = Of(earlier).Brief(options)
	}
	return options
}

// HasSecret reports whether anything was typed for a secret option.
func (g *Game) HasSecret(options games.Options) bool {
	return slices.ContainsFunc(g.info.Options, func(o games.Option) bool {
		text, _ := options[o.Name].(string)
		return o.Secret && text != ""
	})
}

// valueOf gives an option's value in the type that its game expects.
func valueOf(o games.Option, asked games.Options) (any, error) {
	value, given := asked[o.Name]
	switch {
	case !given:
		return o.DefaultValue(), nil
	case o.Kind == games.Number:
		return numberOf(o, value)
	case o.Kind == games.Lines:
		if _, isText := value.(string); !isText {
			return nil, fmt.Errorf("the option %s must be one text, with its lines as they were typed", o.Name)
		}
		return value, nil
	}
	var values []string
	for _, c := range o.Choices {
		if n, isInt := c.Value.(int); c.Value == value || isInt && float64(n) == value {
			return c.Value, nil
		}
		values = append(values, fmt.Sprintf("%#v", c.Value))
	}
	return nil, fmt.Errorf("the option %s must be one of %s", o.Name, strings.Join(values, ", "))
}

func numberOf(o games.Option, value any) (int, error) {
	number, isNumber := value.(float64)
	if n, isInt := value.(int); isInt {
		number, isNumber = float64(n), true
	}
	if isNumber && number == math.Trunc(number) && float64(o.Min) <= number && number <= float64(o.Max) {
		return int(number), nil
	}
	message := fmt.Sprintf("the option %s must be a whole number from %d to %d", o.Name, o.Min, o.Max)
	return 0, &OptionError{Option: o.Name, Cause: protocol.BadOptions.Worded(message, "type a whole number from {0} to {1}", o.Min, o.Max)}
}
