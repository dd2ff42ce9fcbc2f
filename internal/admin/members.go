package admin

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

// maxNamesBody has room for a full list of the longest names, with every character escaped.
const maxNamesBody = 2 << 20

// AddMembers makes a member for each name, or for none of them. It gives their keys, in the same order.
func (a *Admin) AddMembers(names []string) (cards []members.Card, err error) {
	err = a.change("added members", func() error {
		cards, err = a.cfg.Members.Add(names)
		return err
	}, "count", len(names))
	return cards, err
}

// MakeMember makes a member of a guest or a former member, who keeps their results.
func (a *Admin) MakeMember(id, name string) (card members.Card, err error) {
	id = strings.TrimSpace(id)
	if !auth.IsGuestID(id) {
		return card, protocol.BadRequest.Englishf("%.100q is not a guest's id, which is p and 20 hexadecimal digits", id)
	}
	err = a.change("made a guest a member", func() error {
		card, err = a.cfg.Members.Admit(id, name)
		if err == nil {
			_ = a.spreadName(protocol.Player{ID: id, Name: card.Name}) // the key must be shown, and the member's hello makes up for a failure
		}
		return err
	}, "player", id)
	return card, err
}

// Members gives a page of the members, in the order of their names, as [Admin.Rooms] does of rooms.
func (a *Admin) Members(cursor string) (page []members.Member, next string, err error) {
	key := func(m members.Member) string { return strings.ToLower(m.Name) + "\n" + m.ID }
	return listPage(a.cfg.Gate, cursor, key, func(string, int) ([]members.Member, error) {
		err := a.cfg.Members.CatchUp(context.Background())
		return a.cfg.Members.All(), err
	})
}

// RenameMember changes a member's name.
func (a *Admin) RenameMember(id, name string) error {
	id = strings.TrimSpace(id)
	return a.change("renamed a member", func() error {
		member, err := a.cfg.Members.Rename(id, name)
		if err != nil {
			return err
		}
		return a.spreadName(protocol.Player{ID: id, Name: member.Name})
	}, "player", id)
}

// spreadName takes a player's new name to their page, the leaderboards, their tournaments and their seats.
// A member's connections follow the list by themselves.
func (a *Admin) spreadName(player protocol.Player, old ...string) error {
	return errors.Join(
		a.cfg.Players.Impose(player, old...),
		a.cfg.Tournaments.RenameEntries(player), // before the seats, since a tournament names those of its rooms
		a.cfg.House.RenameSeats(player),
	)
}

// NewKey gives a member a key in place of the old one, whose connections close.
func (a *Admin) NewKey(id string) (key string, err error) {
	id = strings.TrimSpace(id)
	err = a.change("gave a member a new key", func() error {
		key, err = a.cfg.Members.NewKey(id)
		return err
	}, "player", id)
	return key, err
}

// RemoveMember ends a membership, and closes the member's connections. Their results stay.
func (a *Admin) RemoveMember(id string) error {
	id = strings.TrimSpace(id)
	return a.change("removed a member", func() error { return a.cfg.Members.Remove(id) }, "player", id)
}

func (a *Admin) serveNewMembers(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		Names []string `json:"names"`
	}
	if err := router.ReadJSONUpTo(w, r, maxNamesBody, &asked); err != nil {
		return err
	}
	cards, err := a.AddMembers(asked.Names)
	return router.Answer(w, map[string]any{"members": cards}, err)
}

// nameBody is the body of a request that gives someone a name.
type nameBody struct {
	Name string `json:"name"`
}

func (a *Admin) serveMakeMember(w http.ResponseWriter, r *http.Request) error {
	var asked nameBody
	if err := router.ReadJSON(w, r, &asked); err != nil {
		return err
	}
	card, err := a.MakeMember(r.PathValue("id"), asked.Name)
	return router.Answer(w, card, err)
}

func (a *Admin) serveRenameMember(w http.ResponseWriter, r *http.Request) error {
	var asked nameBody
	if err := router.ReadJSON(w, r, &asked); err != nil {
		return err
	}
	return router.NoContent(w, a.RenameMember(r.PathValue("id"), asked.Name))
}

func (a *Admin) serveNewKey(w http.ResponseWriter, r *http.Request) error {
	key, err := a.NewKey(r.PathValue("id"))
	return router.Answer(w, map[string]string{"key": key}, err)
}
