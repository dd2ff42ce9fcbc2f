package hub

import (
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms"
)

// Queue implements [protocol.Session].
func (s *session) Queue(request *protocol.Request) error {
	if err := s.hub.checkOffered(request.Table.Game); err != nil {
		return err
	}
	pool, err := s.hub.house.Ticket(request.Table)
	switch {
	case err != nil:
		return err
	case s.place.WaitsFor(pool):
		return nil
	case !s.address.rooms.Allow():
		return errManyRooms
	}
	if err := s.hub.house.MaySit(s.player.ID, ""); err != nil {
		return err
	}
	if pool, err = s.rated(pool); err != nil {
		return err
	}
	if err := s.place.Take(pool, request.Replace); err != nil {
		return err
	}
	s.endVisit()
	return nil
}

// rated adds the player's rating, in a game that has them.
func (s *session) rated(pool store.Ticket) (store.Ticket, error) {
	if !s.hub.game(pool.Game).Info().Rated {
		return pool, nil
	}
	rating, err := s.hub.players.Rating(s.player.ID, pool.Game)
	pool.Rated, pool.Rating = true, rating.Rating
	return pool, err
}

// LeaveQueue implements [protocol.Session].
func (s *session) LeaveQueue(*protocol.Request) error {
	s.place.Leave()
	return nil
}

// Requeue implements [rooms.Guest].
func (s *session) Requeue(from *rooms.Visit, pool store.Ticket) {
	s.hub.running.Go(func() {
		s.turn.Lock()
		defer s.turn.Unlock()
		if s.visit == from {
			s.endVisit()
			pool, _ = s.rated(pool) // better to wait as a newcomer than to lose the place
			s.place.TakeFront(pool)
		}
	})
}

// queuer is how the queue reaches a session.
type queuer struct{ *session }

func (q queuer) Lock()   { q.turn.Lock() }
func (q queuer) Unlock() { q.turn.Unlock() }

func (q queuer) Meet(pool store.Ticket, pairing *store.Pairing) error {
	visit, err := q.hub.house.Meet(pool, pairing, q.session)
	if err == nil {
		q.moveTo(visit, "was paired")
	}
	return err
}

func (q queuer) Displaced(refusal error) {
	q.Send(protocol.Encode(protocol.Reply{Type: "error", Error: protocol.Refusal(refusal)}))
}
