// Package challenges decides who may challenge whom, and how often. The challenge itself is a room: see package table.
//
// Each player has one document, which lasts for a day: whom they have lately challenged, and whose challenges they have
// declined. It has only aliases, so no erasure but their own has to find it.
package challenges

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// refusalHolds is how long a player is left in peace by someone whom they have declined.
	refusalHolds = 24 * time.Hour
	// maxPerHour is how many challenges a player may make in any hour, and maxPerHourToOne how many of them to one player.
	maxPerHour, maxPerHourToOne = 100, 20
)

var (
	// errStranger is the same for an id that is nobody's and for a player who is banned, so that it tells nothing of them.
	errStranger = protocol.Forbidden.Errorf("you can challenge only a fellow member, or someone you have played")
	errDeclined = protocol.Forbidden.Errorf("this player has declined a challenge of yours; you can ask again a day after that")
	errTooOften = protocol.RateLimited.Errorf("you have made many challenges in the last hour; try again later")
)

// Config is what [Challenges] needs.
type Config struct {
	Store   store.Store
	Members *members.List
	Archive *archive.Archive
	Players *players.Players
	Banned  func(player string) bool
	// HideOnline shows nobody as online.
	HideOnline bool
}

// Challenges is safe for concurrent use.
type Challenges struct{ cfg Config }

// New makes it.
func New(cfg Config) *Challenges { return &Challenges{cfg} }

// Banned reports whether a player can neither challenge nor be challenged.
func (c *Challenges) Banned(player string) bool { return c.cfg.Banned(player) }

// Check gives the player with this id, if the other may challenge them now.
func (c *Challenges) Check(from, to string) (protocol.Player, error) {
	player, err := c.opponent(from, to)
	if err != nil {
		return player, err
	}
	if player.Name == "" {
		return player, errStranger
	}
	theirs, err := c.read(to)
	if theirs.Declined.count(from) > 0 {
		return player, errDeclined
	}
	return player, err
}

// Count counts a challenge that is about to be made, or refuses it.
func (c *Challenges) Count(from, to string) error {
	return c.change(from, func(own *ledger) error {
		if len(own.Sent) >= maxPerHour || own.Sent.count(to) >= maxPerHourToOne {
			return errTooOften
		}
		own.Sent = append(own.Sent, entry{documents.Alias(to), c.cfg.Store.Now()})
		return nil
	})
}

// Decline stores that a challenge has been declined. It is safe to repeat.
func (c *Challenges) Decline(from, to string) error {
	return c.change(to, func(own *ledger) error {
		own.Declined = own.Declined.renewed(from, c.cfg.Store.Now())
		return nil
	})
}

// opponent gives a fellow member or an earlier opponent. Anyone else has no name.
func (c *Challenges) opponent(from, to string) (nobody protocol.Player, err error) {
	if from == to || !protocol.PlayerID.MatchString(to) || c.Banned(to) {
		return nobody, nil
	}
	list := c.cfg.Members
	if list.IsMember(from) && !list.IsMember(to) { // another node may have just added them
		if err := list.CatchUp(context.Background()); err != nil {
			return nobody, err
		}
	}
	if !list.IsMember(from) || !list.IsMember(to) {
		if met, err := c.cfg.Archive.HaveMet(from, to); !met {
			return nobody, err
		}
	}
	return c.named(to)
}

// named gives a player under their present name. One who has been erased has none.
func (c *Challenges) named(id string) (protocol.Player, error) {
	if member, found := c.cfg.Members.Get(id); found {
		return protocol.Player{ID: id, Name: member.Name}, nil
	}
	name, _, err := c.cfg.Players.Name(id)
	return protocol.Player{ID: id, Name: name}, err
}
