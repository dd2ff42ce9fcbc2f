// Package catalog has the games of a server, and knows which of them are on offer.
//
// A new room or tournament needs a game that is on offer. The rooms and records of the other games still open.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// Catalog is safe for concurrent use.
type Catalog struct {
	all     []*games.Game
	offered atomic.Pointer[[]string]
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

// New takes games that have passed [Check], and offers them all.
func New(list []*games.Game) *Catalog {
	c := &Catalog{all: slices.Clone(list)}
	c.Offer(c.IDs())
	return c
}

// IDs gives the id of every game.
func (c *Catalog) IDs() []string {
	ids := make([]string, len(c.all))
	for i, game := range c.all {
		ids[i] = engine.Of(game).Info().ID
	}
	return ids
}

// ParseIDs reads the ids of the games to offer as a person types them, and gives each once.
func (c *Catalog) ParseIDs(typed []string) (ids []string, err error) {
	for _, given := range typed {
		id := strings.ToLower(strings.TrimSpace(given))
		if c.Game(id) == nil {
			return nil, fmt.Errorf("there is no game %.40q; the games are %s", given, strings.Join(c.IDs(), ", "))
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, errors.New("at least one game must be on offer")
	}
	return ids, nil
}

// Offer puts these games on offer, and no others. It takes ids as [Catalog.ParseIDs] gives them.
func (c *Catalog) Offer(ids []string) { c.offered.Store(&ids) }

// All gives every game. The caller must not change the slice.
func (c *Catalog) All() []*games.Game { return c.all }

// Offered gives the ids of the games on offer, in order. The caller must not change the slice.
func (c *Catalog) Offered() []string { return *c.offered.Load() }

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
	offered := c.Offered()
	if slices.Contains(offered, id) {
		return nil
	}
	message := fmt.Sprintf("the game %.40q is not one that this server offers; it has %s", id, strings.Join(offered, ", "))
	return protocol.UnknownGame.Worded(message, "this game is not on offer here; choose another")
}
