package gametest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

const (
	// leastMixes is the fewest combinations to draw, of a game that has too many to list.
	leastMixes = 16
	// manySeats is the most seats that are checked in full. Past it, the numbers of seats, the matches and the viewers are samples.
	manySeats = 12
)

// variantsToPlay gives those that the game lists. If they are not all, it adds some that between them have every choice.
func variantsToPlay(game *engine.Game) ([]engine.Variant, error) {
	info := game.Info()
	var asked []games.Options
	for _, variant := range info.Variants {
		asked = append(asked, variant.Options)
	}
	chosen := slices.DeleteFunc(slices.Clone(info.Options), func(o games.Option) bool { return o.Kind != "" })
	combinations := 1.0
	for _, option := range chosen {
		combinations *= float64(len(option.Choices))
	}
	if combinations > float64(len(asked)) {
		asked = append(asked, mixChoices(chosen)...)
	}
	return allowed(game, asked)
}

func mixChoices(options []games.Option) []games.Options {
	count := leastMixes
	for _, option := range options {
		count = max(count, len(option.Choices))
	}
	rng, mixes := rand.New(rand.NewPCG(0, 0)), make([]games.Options, count)
	for i := range mixes {
		mixes[i] = games.Options{}
	}
	for _, option := range options {
		for i, choice := range rng.Perm(count) {
			mixes[i][option.Name] = option.Choices[choice%len(option.Choices)].Value
		}
	}
	return mixes
}

// allowed leaves out the options that the game's Check refuses.
func allowed(game *engine.Game, asked []games.Options) (variants []engine.Variant, err error) {
	for _, options := range asked {
		variant, err := game.Variant(options)
		if _, refused := errors.AsType[*engine.OptionError](err); refused {
			continue
		}
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	return variants, nil
}

// typedVariants has one for each bound of a number and each example of a text, made from the first of these variants that allows it.
func typedVariants(game *engine.Game, usual []engine.Variant) (variants []engine.Variant, err error) {
	for _, option := range game.Info().Options {
		var values []any
		if option.Kind == games.Number {
			values = []any{option.Min, option.Max}
		}
		for _, example := range option.Examples {
			values = append(values, example.Text)
		}
		for i, value := range values {
			found, err := allowed(game, withValue(usual, option.Name, value))
			if err != nil {
				return nil, err
			}
			if len(found) == 0 && option.Kind == games.Lines {
				return nil, fmt.Errorf("its Check refuses the example %q of %s", option.Examples[i].Label, option.Name)
			}
			variants = append(variants, found[:min(1, len(found))]...)
		}
	}
	return variants, nil
}

func withValue(variants []engine.Variant, name string, value any) (all []games.Options) {
	for _, variant := range variants {
		options := maps.Clone(variant.Options)
		options[name] = value
		all = append(all, options)
	}
	return all
}

// seatsToPlay gives every number of seats, or of too many the two lowest, one more and the highest.
func seatsToPlay(counts []int) []int {
	if len(counts) <= manySeats {
		return counts
	}
	sorted := slices.Sorted(slices.Values(counts))
	return []int{sorted[0], sorted[1], sorted[len(sorted)/8+1], sorted[len(sorted)-1]}
}

// fewSeatsToPlay gives the lowest number of seats, and the highest unless that is many.
func fewSeatsToPlay(counts []int) []int {
	if most := slices.Max(counts); most <= manySeats {
		return slices.Compact([]int{slices.Min(counts), most})
	}
	return []int{slices.Min(counts)}
}
