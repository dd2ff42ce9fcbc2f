package session

import "github.com/parlor/parlor/internal/protocol"

// SetSite gives the site's version and its limit on chat, for each welcome from now on, and tells all who have been welcomed.
// Those who wait for a game that is no longer on offer leave the queue. It must be called before the first connection.
func (srv *Server) SetSite(version, chat string) {
	site := &protocol.Site{Type: "site", Version: version}
	if chat != protocol.ChatOn {
		site.Chat = chat
	}
	if old := srv.site.Load(); old != nil && *old == *site {
		return
	}
	srv.site.Store(site)
	message := protocol.Encode(site)
	for _, s := range srv.all() {
		if s.toldOfSite.Load() {
			s.Send(message)
			srv.inBackground(s.leaveWithdrawnQueue)
		}
	}
}

// followSite comes after a welcome that had this site, which may have changed since.
func (s *session) followSite(told *protocol.Site) {
	s.toldOfSite.Store(true)
	if site := s.server.site.Load(); site != told {
		s.Send(protocol.Encode(site))
	}
}

func (s *session) leaveWithdrawnQueue() {
	s.busy.Lock()
	defer s.busy.Unlock()
	if !s.queued.Waits() {
		return
	}
	if err := s.server.cfg.Catalog.CheckOffered(s.queued.Game()); err != nil {
		s.queued.Leave()
		queueConn{s}.Displaced(err)
	}
}
