package challenges

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	// maxListed is the length of a list of opponents, and maxLatest how many of them come from the player's last matches.
	maxListed, maxLatest = 200, 50
	namesAtOnce          = 8
)

// Opponent is someone whom a player may challenge.
type Opponent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Online is true of those who are online, unless they keep out of the lobby.
	Online bool `json:"online"`
}

// Opponent lists the player with this id, or nobody if they may not be challenged.
func (c *Challenges) Opponent(player, id string) ([]Opponent, error) {
	other, err := c.opponent(player, id)
	if err != nil {
		return nil, err
	}
	return c.list([]protocol.Player{other}, "")
}

// Opponents lists those with this text in their name: whoever is online, then the latest opponents, then fellow members by name.
func (c *Challenges) Opponents(player, text string) ([]Opponent, error) {
	all, err := c.latest(player)
	if err != nil {
		return nil, err
	}
	if c.cfg.Members.IsMember(player) {
		fellows := slices.DeleteFunc(c.cfg.Members.All(), func(m members.Member) bool {
			return m.ID == player || slices.ContainsFunc(all, func(p protocol.Player) bool { return p.ID == m.ID })
		})
		slices.SortFunc(fellows, func(a, b members.Member) int {
			return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.ID, b.ID))
		})
		for _, m := range fellows {
			all = append(all, protocol.Player{ID: m.ID, Name: m.Name})
		}
	}
	return c.list(all, players.Fold(text))
}

// latest gives the other people in a player's last matches, the latest first.
func (c *Challenges) latest(player string) ([]protocol.Player, error) {
	history, err := c.cfg.Archive.Sittings(player, "", true)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, match := range history.Matches {
		for _, id := range match.People() {
			if id != player && len(ids) < maxLatest && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	found := make([]protocol.Player, len(ids))
	var naming errgroup.Group
	naming.SetLimit(namesAtOnce)
	for i, id := range ids {
		naming.Go(func() (err error) {
			found[i], err = c.named(id)
			return err
		})
	}
	return found, naming.Wait()
}

// list leaves out those who have no name, are banned or lack the folded text, and puts those who are online first.
func (c *Challenges) list(all []protocol.Player, folded string) ([]Opponent, error) {
	online, err := c.online(all)
	here, away := []Opponent{}, []Opponent{}
	for _, p := range all {
		switch {
		case p.Name == "" || c.Banned(p.ID) || folded != "" && !strings.Contains(players.Fold(p.Name), folded):
		case online[p.ID]:
			here = append(here, Opponent{p.ID, p.Name, true})
		default:
			away = append(away, Opponent{p.ID, p.Name, false})
		}
	}
	here = append(here, away...)
	return here[:min(len(here), maxListed)], err
}

func (c *Challenges) online(among []protocol.Player) (map[string]bool, error) {
	if c.cfg.HideOnline || len(among) == 0 {
		return nil, nil
	}
	ids := make([]string, len(among))
	for i, p := range among {
		ids[i] = p.ID
	}
	census, err := c.cfg.Store.Census(ids...)
	online := map[string]bool{}
	for _, p := range census.Players {
		online[p.ID] = true
	}
	return online, err
}
