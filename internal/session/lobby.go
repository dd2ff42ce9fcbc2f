package session

import "github.com/parlor/parlor/internal/protocol"

// Lobby implements [protocol.Session].
func (s *session) Lobby(request *protocol.Request) error {
	if request.Places {
		if err := s.address.AllowRequest(); err != nil {
			return err
		}
	}
	if !request.On {
		s.server.cfg.Lobby.Unsubscribe(s)
	} else if err := s.server.cfg.Lobby.Subscribe(s, request.Changes); err != nil {
		return err
	}
	s.followPlaces(request.Places)
	return nil
}

func (s *session) followPlaces(on bool) {
	s.server.cfg.Places.Unfollow(s.places)
	s.places = nil
	if on {
		s.places = s.server.cfg.Places.Follow(s.player.ID, s.Offer)
	}
}
