package session

import (
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

var (
	errMembersName = protocol.BadName.Errorf("a member has that name; choose another")
	errMayBeMember = protocol.BadName.Errorf("a member has that name; if that is you, log in with your key, or else choose another name")
)

// checkLogIn refuses a guest's token or a member's key that no longer works.
func (s *session) checkLogIn(player string) error {
	if s.logIn.ID == "" {
		return s.server.cfg.Accounts.CheckGuest(player)
	}
	return s.server.cfg.Accounts.CheckLogIn(s.logIn)
}

// checkName keeps members' names from all who choose their own.
func (s *session) checkName(name string) error {
	if !s.namedBySite && s.server.checkNotMembers(name) != nil {
		return errMayBeMember
	}
	return nil
}

// checkNotMembers lets everyone be called what stands for no name.
func (srv *Server) checkNotMembers(name string) error {
	if name != players.GuestName && srv.cfg.Members.HasName(name) {
		return errMembersName
	}
	return nil
}

// heedMembers closes a connection whose hello would now be refused, and otherwise brings its name in line with the list of members.
// The next hello of a closed connection is told why.
func (s *session) heedMembers() {
	player := s.welcomed.Load()
	if player == nil || s.erased.Load() {
		return
	}
	if err := s.checkLogIn(player.ID); err != nil {
		s.Close(protocol.ClosePolicy, err.Error())
	} else if s.server.online.correctName(s, player.ID, s.rightName) {
		s.takeRenameSoon()
	}
}

// rightName gives a member the name on the list. A guest whose name has become a member's plays on with none.
func (s *session) rightName(name string) string {
	if member, found := s.server.cfg.Members.Get(s.logIn.ID); found && s.logIn.ByKey() {
		return member.Name
	}
	if s.checkName(name) != nil {
		return players.GuestName
	}
	return name
}
