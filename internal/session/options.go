package session

import (
	"maps"

	"github.com/parlor/parlor/internal/protocol"
)

// Long implements [socket.Handler].
func (s *session) Long() (release func(), err error) {
	return s.server.cfg.Limiter.HoldLongMessage(s.address)
}

// CountText implements [rooms.Guest].
func (s *session) CountText(bytes int) error { return s.address.AllowText(bytes) }

// countOptions counts a request that may bring typed options. JSON's escapes can make those larger in the store than in the message.
func (s *session) countOptions(asked *protocol.Table, messageBytes int) error {
	return s.CountText(max(messageBytes, len(protocol.Encode(asked.Options))))
}

// amendedTerms keeps each text of a tournament that an amend leaves out, since no client is sent them.
func (s *session) amendedTerms(code string, asked protocol.Table) (protocol.Terms, error) {
	texts, err := s.server.cfg.Tournaments.Texts(code, s.player.ID, asked.Game)
	if err != nil {
		return protocol.Terms{}, err
	}
	options := map[string]any{}
	for name, text := range texts {
		if _, given := asked.Options[name]; !given {
			options[name] = text
		}
	}
	if err := s.CountText(len(protocol.Encode(options))); err != nil {
		return protocol.Terms{}, err
	}
	maps.Copy(options, asked.Options)
	asked.Options = options
	return s.terms(&asked)
}
