package games

import (
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	// maxVariants is the most combinations that are listed whether or not they differ in their seats.
	maxVariants = 256
	// probes is how many combinations are tried, to tell whether an option changes the seats.
	probes = 1000
)

// listCombinations gives every combination of the options. If those are too many, it varies only the options
// that change the seats, and leaves the others at their defaults. A typed option always has its default.
func listCombinations(options []Option, seats func(Options) []int) []Options {
	options = slices.Clone(options)
	for i, option := range options {
		if option.Kind == Number || option.Kind == Lines {
			options[i].Choices = []Choice{{Value: option.DefaultValue()}}
		}
	}
	varied := options
	if countCombinations(options) > maxVariants {
		varied = slices.Clone(options)
		for i, option := range options {
			if !changesSeats(option, options, seats) {
				varied[i].Choices = option.Choices[:1]
			}
		}
	}
	return combine(varied)
}

// countCombinations stops counting just past maxVariants.
func countCombinations(options []Option) int {
	count := 1
	for _, option := range options {
		count = min(count*len(option.Choices), maxVariants+1)
	}
	return count
}

// changesSeats may miss a very rare case. Only the page is then misled, since the server asks the game itself.
func changesSeats(option Option, all []Option, seats func(Options) []int) bool {
	rng, probe := rand.New(rand.NewPCG(0, 0)), Options{}
	for i := range probes {
		for _, o := range all {
			choice := 0
			if i > 0 {
				choice = rng.IntN(len(o.Choices))
			}
			probe[o.Name] = o.Choices[choice].Value
		}
		before := slices.Clone(seats(probe))
		for _, choice := range option.Choices {
			probe[option.Name] = choice.Value
			if !slices.Equal(seats(probe), before) {
				return true
			}
		}
	}
	return false
}

// combine lists every combination of choices, with the last option changing fastest.
func combine(options []Option) []Options {
	all := []Options{{}}
	for _, option := range options {
		var longer []Options
		for _, base := range all {
			for _, choice := range option.Choices {
				next := maps.Clone(base)
				next[option.Name] = choice.Value
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}
