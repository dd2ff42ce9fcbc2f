// Package quiz is a game for a whole class. Everyone gets the same question
// at the same time, and each right answer is a point.
package quiz

import (
	"embed"

	"github.com/parlor/parlor/games"
)

const (
	minSeats = 2
	maxSeats = 60
	// drawn is how many questions a match takes from a built-in set.
	drawn = 10
)

// The board's files are served to everyone, so the sets must not be among them.
//
//go:embed *.js board.css lang
var board embed.FS

// Records replay from these sets, so they never change. A better set is a new version of the rules.
var (
	//go:embed sets/en.txt
	english string
	//go:embed sets/de.txt
	german string
	//go:embed sets/es.txt
	spanish string

	sets = map[any]string{"en": english, "de": german, "es": spanish}
)

// Game is the quiz. It asks the host's questions in their order, or else ten from the set in the language that its option names.
var Game = games.Define(describe())

func describe() games.Def[int, view] {
	return games.Def[int, view]{
		ID:      "quiz",
		Title:   "Quiz",
		Icon:    "🎓",
		Summary: "Up to 60 players answer the same questions against the clock. Paste your own from a spreadsheet, or play ours.",
		Options: []games.Option{
			{
				Name: "questions", Label: "Questions", Kind: games.Lines, Secret: true, Read: read, Examples: examples,
				Help: "One question on each line, then its right answer, then one to three wrong ones. Put tabs, semicolons or commas between them. Leave this empty for ten built-in questions.",
			},
			{Name: "language", Label: "Built-in questions", Choices: []games.Choice{
				{Value: "en", Label: "English"}, {Value: "de", Label: "German"}, {Value: "es", Label: "Spanish"},
			}},
			{Name: "seconds", Label: "Seconds for a question", Kind: games.Number, Min: 5, Max: 120, Default: 20},
		},
		PeopleOnly: true,
		Seats:      seatCounts,
		New:        newMatch,
		TurnBanner: banner,
		Board:      board,
	}
}

func seatCounts(games.Options) (counts []int) {
	for count := minSeats; count <= maxSeats; count++ {
		counts = append(counts, count)
	}
	return counts
}

func newMatch(setup games.Setup, rng *games.Rand) games.State[int, view] {
	questions := questionsOf(setup.Options["questions"].(string))
	if len(questions) == 0 {
		questions = shuffled(questionsOf(sets[setup.Options["language"]]), rng)[:drawn]
	}
	return start(questions, setup.Options["seconds"].(int), setup.Seats, rng)
}
