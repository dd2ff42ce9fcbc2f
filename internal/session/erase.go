package session

import (
	"context"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
)

// Erase closes the connections that an erased player had to this node, and tells them why. It does not block.
func (srv *Server) Erase(mark erasure.Mark) {
	erased := srv.online.upTo(mark)
	if len(erased) == 0 {
		return
	}
	for _, s := range erased {
		s.erased.Store(true) // or a member's connection could be closed for its key before it is told
	}
	srv.inBackground(func() {
		// This comes first, so that no client that is told can still find the name. The erasure's own job makes up for a failure.
		_ = srv.cfg.Players.Erase(context.Background(), mark)
		_ = srv.cfg.Members.Erase(context.Background(), mark)
		for _, s := range erased {
			s.Send(protocol.Encode(protocol.Erased{Type: "erased"}))
			s.Close(protocol.ClosePolicy, "your data has been erased")
		}
	})
}
