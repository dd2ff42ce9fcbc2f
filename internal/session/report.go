package session

import "github.com/parlor/parlor/internal/protocol"

// Report implements [protocol.Session].
func (s *session) Report(request *protocol.Request) error {
	evidence, err := s.visit.Evidence(request.Player)
	if err != nil {
		return err
	}
	cfg := &s.server.cfg
	return cfg.Reports.File(evidence, s.address.Prefix(), func() error { return cfg.Limiter.AllowReport(s.player.ID, s.address) })
}
