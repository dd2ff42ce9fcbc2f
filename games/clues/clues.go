// Package clues is a word game for two teams. One player of each knows which of
// 25 words are theirs, and leads the others to them with clues of one word.
package clues

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Records replay from these lists, so they never change. A better list is a new version of the rules.
var (
	//go:embed words.txt
	english string
	//go:embed words-de.txt
	german string
	//go:embed words-es.txt
	spanish string
)

// Game is Clues, with the words that are typed for it, or else those of a language. Even seats are team 0, which starts,
// unless the players choose otherwise from seat 4 on. Seats 0 and 1 give the clues.
var Game = inThreeLanguages()

// inThreeLanguages has English first, as the default: a match that was stored with no options has English words.
func inThreeLanguages() *games.Game {
	lists := map[any]func() []*word{}
	for code, list := range map[string]string{"en": english, "de": german, "es": spanish} {
		lists[code] = sync.OnceValue(func() []*word { return must(readList(list)) })
	}
	language := games.Option{Name: "language", Label: "Word list", Choices: []games.Choice{
		{Value: "en", Label: "English"}, {Value: "de", Label: "German"}, {Value: "es", Label: "Spanish"},
	}}
	def := describe("clues", "Clues", func(options games.Options) []*word {
		if typed, _ := options["words"].(string); typed != "" {
			words, _, _ := readTyped(typed) // which has accepted it before
			return words
		}
		return lists[options["language"]]()
	})
	def.Options = []games.Option{language}
	first := games.Define(def)
	// No match of version 1 has typed words or a board before it, and without those the two versions deal alike.
	def.Version, def.Earlier, def.Options = 2, []*games.Game{first}, []games.Option{language, typedWords}
	return games.Define(def)
}

// Define gives the game with another list of words, in any language: the text
// of a file with at least 25 words, one on each line. It may be UTF-8, or
// UTF-16 with a byte order mark. Order, repeats, blank lines, lines that start
// with # and spaces around a word make no difference. Of two spellings that
// differ only in case, the first counts. The error names the line that will not do.
//
// Stored matches draw their words again from the list that they were played
// with. So to add, change or remove a word, keep the old list and pass the new
// one after it. Each list is a version of the rules, and new matches use the last.
//
// Like [games.Define], it panics if the id or the title is faulty.
func Define(id, title string, lists ...string) (*games.Game, error) {
	if len(lists) == 0 {
		return nil, errors.New("clues: a game needs a list of words")
	}
	var game *games.Game
	for i, list := range lists {
		words, err := readList(list)
		if err != nil {
			return nil, fmt.Errorf("clues: list %d of %s: %w", i+1, id, err)
		}
		def := describe(id, title, func(games.Options) []*word { return words })
		if game != nil {
			def.Version, def.Earlier = i+1, []*games.Game{game}
		}
		game = games.Define(def)
	}
	return game, nil
}

func describe(id, title string, words func(games.Options) []*word) games.Def[move, view] {
	return games.Def[move, view]{
		ID:          id,
		Title:       title,
		Icon:        "💡",
		Summary:     "Two teams, 25 words. One of you knows which are yours, and hints at them with a single word. Find them all first, and keep off the trap.",
		PeopleOnly:  true,
		Seats:       func(games.Options) []int { return []int{4, 5, 6, 7, 8, 9, 10, 11, 12} },
		Teams:       func(setup games.Setup) []int { return alternating(setup.Seats) },
		UnevenTeams: true,
		New: func(setup games.Setup, rng *games.Rand) games.State[move, view] {
			var lastBoard []string
			setup.Carried.ReadTable(&lastBoard)
			return deal(avoiding(lastBoard, words(setup.Options), rng), setup.Teams, rng)
		},
		TurnBanner: banner,
		Board:      board,
		Endings:    map[string]string{"last_word": "with every word found", "trap": "thanks to the trap"},
	}
}

func alternating(seats int) []int { return slices.Repeat([]int{0, 1}, 6)[:seats] }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
