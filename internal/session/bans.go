package session

import (
	"time"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
)

// checkBans refuses a player who is banned, or whose address is. Its message fits in a close frame.
func (s *session) checkBans(player string) error {
	if until, banned := s.server.cfg.Bans.Until(player); banned {
		if until == 0 {
			return protocol.Forbidden.Errorf("you are banned from this server")
		}
		return protocol.Forbidden.Worded("you are banned from this server until "+inUTC(until),
			"you are banned from this server until {0, date, long}, {0, time, short}", until)
	}
	if until, banned := s.server.cfg.Bans.Until(limits.Name(s.address.Prefix())); banned {
		if until == 0 {
			return protocol.Forbidden.Errorf("your address is banned from this server")
		}
		return protocol.Forbidden.Worded("your address is banned from this server until "+inUTC(until),
			"your address is banned from this server until {0, date, long}, {0, time, short}", until)
	}
	return nil
}

func inUTC(ms int64) string { return time.UnixMilli(ms).UTC().Format("2 January 2006, 15:04 MST") }

// closeIfBanned leaves a connection that has yet to say hello, which is then told why it is refused.
func (s *session) closeIfBanned() {
	if player := s.welcomed.Load(); player != nil {
		if err := s.checkBans(player.ID); err != nil {
			s.Close(protocol.ClosePolicy, err.Error())
		}
	}
}
