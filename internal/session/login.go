package session

import "github.com/parlor/parlor/internal/protocol"

// closeIfLoggedOut closes a connection whose hello would no longer be welcomed. Its client's next hello is told why.
func (s *session) closeIfLoggedOut() {
	if s.welcomed.Load() != nil && s.token != "" && !s.server.cfg.Accounts.HasGuests() {
		s.Close(protocol.ClosePolicy, "this server is now for members only")
	}
}
