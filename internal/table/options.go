package table

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

func gameOf(catalog []*games.Game, id string) (*engine.Game, error) {
	game := engine.Find(catalog, id)
	if game == nil {
		return nil, protocol.UnknownGame.Englishf("the game %.40q is not one that this program has", id)
	}
	return game, nil
}

func variantOf(catalog []*games.Game, asked *protocol.Table) (engine.Variant, error) {
	game, err := gameOf(catalog, asked.Game)
	if err != nil {
		return engine.Variant{}, err
	}
	variant, err := game.Variant(asked.Options)
	return variant, refuseOptions(err)
}

// Previews checks options as a create would, and gives each typed text as the game has read it.
func Previews(game *engine.Game, asked games.Options) (map[string]games.Preview, error) {
	previews, err := game.Previews(asked)
	return previews, refuseOptions(err)
}

func refuseOptions(err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*engine.OptionError](err)
	if !ok {
		return protocol.BadOptions.Englishf("%.200s", err)
	}
	refusal := &protocol.Error{Code: protocol.BadOptions, Message: err.Error(), Text: err.Error(), Game: fault.Game, Option: fault.Option}
	if own, ok := errors.AsType[*games.OptionError](err); ok {
		refusal.Text, refusal.Values, refusal.Line = own.Text, own.Values, own.Line
	} else if ours := protocol.Refusal(err); ours != nil {
		refusal.Text, refusal.Values = ours.Text, ours.Values
	}
	return refusal
}

// withoutTyped leaves out the options that are typed, so that they get their defaults.
func withoutTyped(game *engine.Game, options games.Options) games.Options {
	options = maps.Clone(options)
	for _, option := range game.Info().Options {
		if option.Kind != "" {
			delete(options, option.Name)
		}
	}
	return options
}

// textsOf gives what was typed for the options of lines, by name.
func textsOf(game *engine.Game, options games.Options) map[string]string {
	var texts map[string]string
	for _, option := range game.Info().Options {
		if text, _ := options[option.Name].(string); option.Kind == games.Lines && text != "" {
			if texts == nil {
				texts = map[string]string{}
			}
			texts[option.Name] = text
		}
	}
	return texts
}

// optionTerms checks the game and the options of a tournament. Its pairings have the seats of a quick match.
func optionTerms(catalog []*games.Game, asked *protocol.Table) (protocol.Terms, error) {
	variant, err := variantOf(catalog, asked)
	if err != nil {
		return protocol.Terms{}, err
	}
	game := engine.Find(catalog, asked.Game)
	seats, err := fewestTogether(asked.Game, variant)
	return protocol.Terms{
		Game: asked.Game, Options: protocol.Encode(game.Brief(variant.Options)), Texts: textsOf(game, variant.Options), Seats: seats,
	}, err
}

// optionsIn undoes optionTerms.
func optionsIn(terms protocol.Terms) games.Options {
	options := games.Options{}
	for name, text := range terms.Texts {
		options[name] = text
	}
	_ = json.Unmarshal(terms.Options, &options) // as optionTerms wrote them
	return options
}

// fewestTogether gives the seats of a match between strangers.
func fewestTogether(game string, variant engine.Variant) (int, error) {
	together := slices.DeleteFunc(slices.Clone(variant.Seats), func(seats int) bool { return seats < 2 })
	if len(together) == 0 {
		return 0, protocol.BadOptions.Englishf("with these options %s has one seat, so there is nobody to wait for; create a room", game)
	}
	return slices.Min(together), nil
}

// TextShare gives each person's share of the bytes that typed texts add to the record of the next match.
func (t *Table) TextShare() int {
	texts, people := textsOf(t.game, t.Options), 0
	if texts == nil {
		return 0
	}
	for range t.People {
		people++
	}
	return len(protocol.Encode(texts)) / max(1, people)
}
