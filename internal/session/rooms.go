package session

import (
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/rooms"
)

// Create implements [protocol.Session].
func (s *session) Create(request *protocol.Request) error {
	if err := s.address.AllowRoom(); err != nil {
		return err
	}
	if err := s.server.cfg.Catalog.CheckOffered(request.Table.Game); err != nil {
		return err
	}
	visit, err := s.server.cfg.House.Create(request.Table, s)
	if err == nil {
		s.moveTo(visit, "created a room")
	}
	return err
}

// Join implements [protocol.Session].
func (s *session) Join(request *protocol.Request) error { return s.enterRoom(request, "joined a room") }

// Watch implements [protocol.Session].
func (s *session) Watch(request *protocol.Request) error {
	return s.enterRoom(request, "is watching a room")
}

// Quit implements [protocol.Session].
func (s *session) Quit(request *protocol.Request) error {
	code, err := protocol.ParseRoomCode(request.Room)
	if err != nil {
		return err
	}
	return s.server.cfg.House.Quit(code, s.player)
}

// Detach implements [protocol.Session].
func (s *session) Detach(*protocol.Request) error {
	s.endVisit()
	s.queued.Leave()
	return nil
}

func (s *session) enterRoom(request *protocol.Request, did string) error {
	code, err := protocol.ParseRoomCode(request.Room)
	if err != nil {
		return err
	}
	// A player gets back to a seat, whatever others at the same address have been guessing.
	if err := s.address.MayGuess(s.player.ID); err != nil && !s.server.cfg.House.MayBeIn(code, s.player.ID) {
		return err
	}
	visit, err := s.server.cfg.House.Enter(code, request, s)
	switch {
	case err == nil:
		s.moveTo(visit, did)
	case protocol.RoomNotFound.Is(err) && s.server.cfg.Tournaments.Exists(code): // a whole class may type it in the box for a room's
		return protocol.RoomNotFound.Errorf("%s is the code of a tournament, not of a room", code)
	case protocol.RoomNotFound.Is(err) || protocol.TooManyRooms.Is(err):
		s.address.CountWrongCode(s.player.ID)
	}
	return err
}

func (s *session) moveTo(visit *rooms.Visit, did string) {
	s.queued.Leave()
	s.visit = visit
	if !visit.Watching() {
		s.noteTakingPart()
	}
	s.server.activity.Info().Str("player", s.player.ID).Str("room", visit.Room()).Msg("a player " + did)
}

func (s *session) endVisit() {
	s.visit.End()
	s.visit = nil
}
