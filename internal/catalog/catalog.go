// Package catalog has the games of a server, and knows which of them are on offer.
//
// A new room or tournament needs a game that is on offer. The rooms and records of the other games still open.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// Catalog does not change once it is made.
type Catalog struct {
	all, offered []*games.Game
}

// Check refuses a list of games that no server can have.
func Check(list []*games.Game) error {
	seen := map[string]bool{}
	for _, game := range list {
		if game == nil {
			return errors.New("one of the games is nil")
		}
		if seen[engine.Of(game).Info().ID] {
			return fmt.Errorf("two games have the id %s", engine.Of(game).Info().ID)
		}
		seen[engine.Of(game).Info().ID] = true
	}
	if len(list) == 0 {
		return errors.New("a server needs at least one game")
	}
	return nil
}

// New takes games that have passed [Check], and the ids of those to offer as a person types them. With no ids it offers all.
func New(list []*games.Game, offer []string) (*Catalog, error) {
	c := &Catalog{all: slices.Clone(list)}
	for _, id := range offer {
		game := c.Game(strings.ToLower(strings.TrimSpace(id)))
		if game == nil {
			return nil, fmt.Errorf("there is no game %q; the games are %s", id, listIDs(list))
		}
		if !slices.Contains(c.offered, game) {
			c.offered = append(c.offered, game)
		}
	}
	if len(offer) == 0 {
		c.offered = c.all
	}
	return c, nil
}

// All gives every game. The caller must not change the slice.
func (c *Catalog) All() []*games.Game { return c.all }

// Offered gives the games on offer, in order. The caller must not change the slice.
func (c *Catalog) Offered() []*games.Game { return c.offered }

// NotOffered gives the rest.
func (c *Catalog) NotOffered() []*games.Game {
	return slices.DeleteFunc(slices.Clone(c.all), func(game *games.Game) bool { return slices.Contains(c.offered, game) })
}

// Game gives the game with this id, on offer or not, or nil.
func (c *Catalog) Game(id string) *games.Game {
	for _, game := range c.all {
		if engine.Of(game).Info().ID == id {
			return game
		}
	}
	return nil
}

// CheckOffered comes before anything that leads to a new room.
func (c *Catalog) CheckOffered(id string) error {
	if !slices.Contains(c.offered, c.Game(id)) {
		return protocol.UnknownGame.Englishf("the game %.40q is not one that this server offers; it has %s", id, listIDs(c.offered))
	}
	return nil
}

func listIDs(list []*games.Game) string {
	ids := make([]string, len(list))
	for i, game := range list {
		ids[i] = engine.Of(game).Info().ID
	}
	return strings.Join(ids, ", ")
}
