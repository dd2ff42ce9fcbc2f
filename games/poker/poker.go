// Package poker is no-limit Texas hold'em, for play chips. A match is one hand, and the chips carry over to the next.
package poker

import (
	"embed"
	"time"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is poker. A move is "fold", "check", "call" or {"raise": TO}.
var Game = games.Define(games.Def[move, view]{
	ID:      "poker",
	Title:   "Poker",
	Icon:    "♠️",
	Summary: "No-limit Texas hold’em for play chips. Make the best hand from your two cards and the five on the table, or bet so that everyone else folds.",
	Options: []games.Option{
		{Name: "chips", Label: "Chips to start with", Kind: games.Number, Min: 10, Max: 1_000_000, Default: 1000},
		{Name: "blind", Label: "Big blind", Kind: games.Number, Min: 2, Max: 100_000, Default: 10},
	},
	Check:      checkOptions,
	Seats:      func(games.Options) []int { return []int{2, 3, 4, 5, 6, 7, 8} },
	Sealed:     true,
	Continuous: true,
	Casino:     true,
	New:        start,
	TurnBanner: banner,
	Computer:   computer,
	Pause:      700 * time.Millisecond,
	Board:      board,
})

func checkOptions(options games.Options) error {
	if options["blind"].(int) > options["chips"].(int) {
		return games.Refuse("the big blind cannot be more than the chips to start with")
	}
	return nil
}
