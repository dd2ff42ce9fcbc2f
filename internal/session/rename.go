package session

import (
	"encoding/json"

	"github.com/parlor/parlor/internal/protocol"
)

// renameTopic has each renaming. A connection whose node misses one learns the name at its next hello.
const renameTopic = "rename"

var errNamedByOwner = protocol.Forbidden.Errorf("only the owner of this server can change a member's name")

// renaming is a change to a player's name, or to whether the lobby shows it.
type renaming struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	Listed *bool  `json:"listed,omitempty"`
}

// Rename implements [protocol.Session].
func (s *session) Rename(request *protocol.Request) (err error) {
	if request.Player != "" {
		return s.renameEntrant(request)
	}
	change := renaming{Player: s.player.ID, Listed: request.Listed}
	if request.NewName != nil && s.logIn.ByKey() {
		return errNamedByOwner
	}
	if request.NewName != nil && s.namedBySite {
		return protocol.Forbidden.Errorf("your name comes from your account on this site; change it there")
	}
	if request.NewName != nil {
		change.Name, err = protocol.ParseName(*request.NewName)
	}
	if err == nil {
		err = s.checkName(change.Name)
	}
	if err == nil {
		err = s.address.AllowRename()
	}
	if err == nil && change.Name != "" {
		err = s.server.cfg.Players.Rename(protocol.Player{ID: change.Player, Name: change.Name}, s.greetedAt)
	}
	if err != nil {
		return err
	}
	s.server.cfg.Store.Publish(renameTopic, protocol.Encode(change))
	s.takeRename() // before this connection's next request
	return nil
}

func (srv *Server) hearRename(message []byte) {
	var change renaming
	if json.Unmarshal(message, &change) != nil {
		return
	}
	for _, s := range srv.online.rename(change) {
		s.takeRenameSoon()
	}
}

// takeRenameSoon does not wait for a request that is under way.
func (s *session) takeRenameSoon() {
	s.server.inBackground(func() {
		s.busy.Lock()
		defer s.busy.Unlock()
		s.takeRename()
	})
}

func (s *session) takeRename() {
	name, renamed := s.server.online.takeRename(s, s.player.ID)
	if !renamed {
		return
	}
	s.player.Name = name
	s.welcomed.Store(new(s.player))
	s.Send(protocol.Encode(protocol.Renamed{Type: "player", Player: s.player}))
	s.visit.Rename()
}
