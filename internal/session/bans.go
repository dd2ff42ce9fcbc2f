package session

import (
	"time"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
)

// checkBans refuses a player who is banned, or whose address is. Its message fits in a close frame.
func (s *session) checkBans(player string) error {
	who := "you are"
	until, banned := s.server.cfg.Bans.Until(player)
	if !banned {
		who = "your address is"
		until, banned = s.server.cfg.Bans.Until(limits.Name(s.address.Prefix()))
	}
	switch {
	case !banned:
		return nil
	case until == 0:
		return protocol.Forbidden.Errorf("%s banned from this server", who)
	}
	return protocol.Forbidden.Errorf("%s banned from this server until %s", who, time.UnixMilli(until).UTC().Format("2 January 2006, 15:04 MST"))
}

// closeIfBanned leaves a connection that has yet to say hello, which is then told why it is refused.
func (s *session) closeIfBanned() {
	if player := s.welcomed.Load(); player != nil {
		if err := s.checkBans(player.ID); err != nil {
			s.Close(protocol.ClosePolicy, err.Error())
		}
	}
}
