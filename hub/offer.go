package hub

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/web"
)

const (
	maxSiteName = 40
	// manyVariants is more than a game lists unless they differ in their seats.
	manyVariants = 256
)

// offer is what this site shows a visitor.
type offer struct {
	games      []*games.Game // those of which a new room can be made, in order
	hideOnline bool
}

func (h *Hub) configureOffer(cfg Config) (err error) {
	h.offer = offer{games: h.games, hideOnline: cfg.HideOnline}
	if len(cfg.Offer) > 0 {
		if h.offer.games, err = h.gamesNamed(cfg.Offer); err != nil {
			return &ConfigError{"Offer", err}
		}
	}
	name := cmp.Or(strings.TrimSpace(cfg.SiteName), "Parlor")
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || utf8.RuneCountInString(name) > maxSiteName {
		return &ConfigError{"SiteName", fmt.Errorf("a site's name is one line of up to %d characters, not %.100q", maxSiteName, name)}
	}
	for _, game := range h.games {
		if info := game.Info(); len(info.Variants) > manyVariants {
			h.log.Warn().Str("game", info.ID).Int("variants", len(info.Variants)).
				Msg("every visitor loads each combination of the options that change this game's seats; let fewer of them do so")
		}
	}
	others := slices.DeleteFunc(slices.Clone(h.games), func(game *games.Game) bool { return slices.Contains(h.offer.games, game) })
	if h.site, err = web.New(web.Config{Name: name, Games: h.offer.games, Others: others, Disk: h.dev.disk, Log: h.log}); err != nil {
		return &ConfigError{"Games", err}
	}
	return nil
}

// gamesNamed takes ids as a person types them. A repeated one counts once.
func (h *Hub) gamesNamed(typed []string) (named []*games.Game, err error) {
	for _, id := range typed {
		game := h.game(strings.ToLower(strings.TrimSpace(id)))
		if game == nil {
			return nil, fmt.Errorf("there is no game %q; the games are %s", id, listIDs(h.games))
		}
		if !slices.Contains(named, game) {
			named = append(named, game)
		}
	}
	return named, nil
}

// checkOffered comes before anything that leads to a new room.
func (h *Hub) checkOffered(id string) error {
	if !slices.Contains(h.offer.games, h.game(id)) {
		return protocol.UnknownGame.Errorf("the game %.40q is not one that this server offers; it has %s", id, listIDs(h.offer.games))
	}
	return nil
}

func listIDs(list []*games.Game) string {
	ids := make([]string, len(list))
	for i, game := range list {
		ids[i] = game.Info().ID
	}
	return strings.Join(ids, ", ")
}
