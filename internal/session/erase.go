package session

import (
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// errErased has the code by which clients know that they have lost their place in the queue.
var errErased = protocol.AlreadyQueued.Errorf("your data has been erased, so you have left the queue")

// Erase takes a player's name off their open connections to this node, and those out of the queue. It does not block.
func (srv *Server) Erase(mark erasure.Mark) {
	go func() {
		if err := srv.cfg.Gate.Enter(); err != nil { // the connections are being closed
			return
		}
		defer srv.cfg.Gate.Leave()
		for _, s := range srv.online.erase(mark) {
			s.erase(mark)
		}
	}()
}

// erase leaves the connection open, and with its name for whatever the player does next.
func (s *session) erase(mark erasure.Mark) {
	s.busy.Lock()
	defer s.busy.Unlock()
	if s.greeted() {
		s.welcomed.Store(&protocol.Player{ID: mark.Player, Name: record.DeletedName})
	}
	if s.queued.Waits() && s.queuedAt <= mark.At {
		s.queued.Leave()
		queueConn{s}.Displaced(errErased)
	}
}
