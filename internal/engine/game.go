package engine

import "github.com/parlor/parlor/games"

// Find gives the game with this id, or nil.
func Find(catalog []*games.Game, id string) *games.Game {
	for _, game := range catalog {
		if game.Info().ID == id {
			return game
		}
	}
	return nil
}
