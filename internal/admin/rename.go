package admin

import (
	"errors"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

// Rename gives a player a name in place of one that they cannot then go back to.
func (a *Admin) Rename(id, typed string) error {
	id = strings.TrimSpace(id)
	if a.cfg.Members.IsMember(id) {
		return a.RenameMember(id, typed)
	}
	name, err := protocol.ParseName(typed)
	if err != nil {
		return err
	}
	if a.cfg.Members.HasName(name) {
		return protocol.BadName.Errorf("a member has that name; choose another")
	}
	player := protocol.Player{ID: id, Name: name}
	return a.change("renamed a player", func() error {
		old, err := a.namesOf(id)
		if err != nil {
			return err
		}
		return errors.Join(a.spreadName(player, old...), a.cfg.RenameConnections(player))
	}, "player", id)
}

// namesOf gives the names that a player goes by, which may differ between their connections.
func (a *Admin) namesOf(id string) (names []string, err error) {
	if err := a.checkID(id); err != nil {
		return nil, err
	}
	connections, err := a.connected(connectedQuestion{IDs: []string{id}})
	if err != nil {
		return nil, err
	}
	for _, c := range connections {
		names = append(names, c.Name)
	}
	stored, _, err := a.cfg.Players.Name(id)
	if err == nil && stored == "" && len(names) == 0 {
		err = protocol.NotFound.Englishf("no player with the id %.100q is online or has played here", id)
	}
	return append(names, stored), err
}

func (a *Admin) serveRename(w http.ResponseWriter, r *http.Request) error {
	var asked nameBody
	if err := router.ReadJSON(w, r, &asked); err != nil {
		return err
	}
	return router.NoContent(w, a.Rename(r.PathValue("id"), asked.Name))
}
