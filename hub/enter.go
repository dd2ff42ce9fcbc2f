package hub

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/rooms"
)

func (s *session) create(table *protocol.Table) error {
	if !s.address.rooms.Allow() {
		return errManyRooms
	}
	visit, err := s.hub.house.Create(table, s)
	if err == nil {
		s.moveTo(visit, "created a room")
	}
	return err
}

// enter is join and watch.
func (s *session) enter(request *protocol.Request) error {
	code, err := protocol.ParseRoomCode(request.Room)
	if err != nil {
		return err
	}
	if !s.address.mayGuess() && !s.hasBeenIn(code) {
		return errManyMisses
	}
	enter, did := s.hub.house.Join, "joined a room"
	if request.Type == "watch" {
		enter, did = s.hub.house.Watch, "is watching a room"
	}
	visit, err := enter(code, s)
	if err == nil {
		s.moveTo(visit, did)
	} else if code := protocol.Refusal(err).Code; code == protocol.RoomNotFound || code == protocol.TooManyRooms {
		s.address.miss()
	}
	return err
}

// hasBeenIn lets a player back to a seat, whatever others at the same address have been guessing.
func (s *session) hasBeenIn(code string) bool {
	noted, _ := s.hub.store.SeatNotes(s.player.ID)
	return slices.Contains(noted, code)
}

func (s *session) moveTo(visit *rooms.Visit, did string) {
	s.dequeue()
	s.visit = visit
	s.hub.activity.Info().Str("player", s.player.ID).Str("room", visit.Room()).Msg("a player " + did)
}
