package session

import (
	"encoding/json"
	"errors"

	"github.com/parlor/parlor/internal/players"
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

// Rename gives a player's connections on every node a name that is stored already.
func (srv *Server) Rename(player protocol.Player) error {
	return srv.cfg.Store.Publish(renameTopic, protocol.Encode(renaming{Player: player.ID, Name: player.Name}))()
}

// greetedAs notes the name in a hello, and gives it back, unless the owner has replaced it.
func (s *session) greetedAs(player protocol.Player, seated []string) (name string, err error) {
	err = s.server.cfg.Players.Greeted(player, s.greetedAt, len(seated) > 0)
	if errors.Is(err, players.ErrNameRemoved) && !s.logIn.ByKey() {
		return s.knownName(player.ID, seated, redeemed{})
	}
	return player.Name, nil // the next hello makes up for a failure
}

// noteTakingPart has the player's name stored, once for each connection. No request waits for that.
func (s *session) noteTakingPart() {
	if s.tookPart || s.player.Name == players.GuestName {
		return
	}
	s.tookPart = true
	player := s.player
	s.server.inBackground(func() {
		_ = s.server.cfg.Players.TookPart(player, s.greetedAt) // the next connection makes up for a failure
	})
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
