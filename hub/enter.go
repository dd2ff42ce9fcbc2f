package hub

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/rooms"
)

// Create implements [protocol.Session].
func (s *session) Create(request *protocol.Request) error {
	if !s.address.rooms.Allow() {
		return errManyRooms
	}
	if err := s.hub.checkOffered(request.Table.Game); err != nil {
		return err
	}
	visit, err := s.hub.house.Create(request.Table, s)
	if err == nil {
		s.moveTo(visit, "created a room")
	}
	return err
}

// Join implements [protocol.Session].
func (s *session) Join(request *protocol.Request) error { return s.enter(request, "joined a room") }

// Watch implements [protocol.Session].
func (s *session) Watch(request *protocol.Request) error {
	return s.enter(request, "is watching a room")
}

// Quit implements [protocol.Session].
func (s *session) Quit(request *protocol.Request) error {
	code, err := protocol.ParseRoomCode(request.Room)
	if err != nil {
		return err
	}
	return s.hub.house.Quit(code, s.player)
}

// Detach implements [protocol.Session].
func (s *session) Detach(*protocol.Request) error {
	s.endVisit()
	s.place.Leave()
	return nil
}

func (s *session) enter(request *protocol.Request, did string) error {
	code, err := protocol.ParseRoomCode(request.Room)
	if err != nil {
		return err
	}
	if err := s.address.mayGuess(s.player.ID); err != nil && !s.hasBeenIn(code) {
		return err
	}
	visit, err := s.hub.house.Enter(code, request, s)
	switch refusal := protocol.Refusal(err).Code; {
	case err == nil:
		s.moveTo(visit, did)
	case refusal == protocol.RoomNotFound && s.hub.tournaments.Exists(code): // a whole class may type it in the box for a room's
		return protocol.RoomNotFound.Errorf("%s is the code of a tournament, not of a room", code)
	case refusal == protocol.RoomNotFound || refusal == protocol.TooManyRooms:
		s.address.miss(s.player.ID)
	}
	return err
}

// hasBeenIn lets a player back to a seat, whatever others at the same address have been guessing.
func (s *session) hasBeenIn(code string) bool {
	noted, _ := s.hub.store.SeatNotes(s.player.ID)
	return slices.Contains(noted, code)
}

func (s *session) moveTo(visit *rooms.Visit, did string) {
	s.place.Leave()
	s.visit = visit
	s.hub.activity.Info().Str("player", s.player.ID).Str("room", visit.Room()).Msg("a player " + did)
}

func (s *session) endVisit() {
	s.visit.End()
	s.visit = nil
}
