package session

import (
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms"
)

// Queue implements [protocol.Session].
func (s *session) Queue(request *protocol.Request) error {
	if err := s.server.cfg.Catalog.CheckOffered(request.Table.Game); err != nil {
		return err
	}
	pool, err := s.server.cfg.House.Ticket(request.Table)
	switch {
	case err != nil:
		return err
	case s.queued.WaitsFor(pool):
		return nil
	}
	if err := s.address.AllowRoom(); err != nil {
		return err
	}
	if err := s.server.cfg.House.MaySit(s.player.ID); err != nil {
		return err
	}
	pool, err = s.withRating(pool)
	if err != nil {
		return err
	}
	if err := s.queued.Take(pool, request.Replace); err != nil {
		return err
	}
	s.endVisit()
	return nil
}

// withRating adds the player's rating, in a game that has them.
func (s *session) withRating(pool store.Ticket) (store.Ticket, error) {
	if !engine.Of(s.server.cfg.Catalog.Game(pool.Game)).Info().Rated {
		return pool, nil
	}
	rating, err := s.server.cfg.Players.Rating(s.player.ID, pool.Game)
	pool.Rated, pool.Rating = true, rating.Rating
	return pool, err
}

// LeaveQueue implements [protocol.Session].
func (s *session) LeaveQueue(*protocol.Request) error {
	s.queued.Leave()
	return nil
}

// Requeue implements [rooms.Guest].
func (s *session) Requeue(from *rooms.Visit, pool store.Ticket) {
	s.server.requeues.Go(func() {
		s.busy.Lock()
		defer s.busy.Unlock()
		if s.visit == from {
			s.endVisit()
			if err := s.server.cfg.Catalog.CheckOffered(pool.Game); err != nil {
				queueConn{s}.Displaced(err)
				return
			}
			pool, _ = s.withRating(pool) // better to wait as a newcomer than to lose the place
			s.queued.TakeFront(pool)
		}
	})
}

// queueConn is how the queue reaches a session.
type queueConn struct{ *session }

func (q queueConn) Lock()   { q.busy.Lock() }
func (q queueConn) Unlock() { q.busy.Unlock() }

func (q queueConn) Meet(pool store.Ticket, pairing *store.Pairing) error {
	visit, err := q.server.cfg.House.Meet(pool, pairing, q.session)
	if err == nil {
		q.moveTo(visit, "was paired")
	}
	return err
}

func (q queueConn) Displaced(refusal error) {
	q.Send(protocol.Encode(protocol.Reply{Type: "error", Error: refusals.Of(refusal)}))
}
