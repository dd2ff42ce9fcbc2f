package gametest

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// leastMixes is the fewest combinations to draw, of a game that has too many to list.
const leastMixes = 16

// variantsToPlay gives those that the game lists. If they are not all, it adds some that between them have every choice.
func variantsToPlay(game *engine.Game) ([]engine.Variant, error) {
	info := game.Info()
	combinations, mixes := 1.0, leastMixes
	for _, option := range info.Options {
		combinations, mixes = combinations*float64(len(option.Choices)), max(mixes, len(option.Choices))
	}
	if combinations == float64(len(info.Variants)) {
		return info.Variants, nil
	}
	rng, orders := rand.New(rand.NewPCG(0, 0)), map[string][]int{}
	for _, option := range info.Options {
		orders[option.Name] = rng.Perm(mixes)
	}
	variants := slices.Clone(info.Variants)
	for mix := range mixes {
		options := games.Options{}
		for _, option := range info.Options {
			options[option.Name] = option.Choices[orders[option.Name][mix]%len(option.Choices)].Value
		}
		variant, err := game.Variant(options)
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	return variants, nil
}
