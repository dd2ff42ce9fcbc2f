package session

import (
	"cmp"

	"github.com/parlor/parlor/internal/protocol"
)

// Organize implements [protocol.Session].
func (s *session) Organize(request *protocol.Request) error {
	terms, err := s.terms(request.Table)
	if err != nil {
		return err
	}
	code, err := s.server.cfg.Tournaments.Organize(s.player.ID, request.Organize, terms, s.address.AllowTournament)
	if err == nil {
		err = s.follow(code)
	}
	if err == nil {
		s.server.activity.Info().Str("player", s.player.ID).Str("tournament", code).Msg("a player organized a tournament")
		s.reply(protocol.OK{Type: "ok", ID: request.ID, Tournament: code})
	}
	return err
}

func (s *session) terms(asked *protocol.Table) (protocol.Terms, error) {
	if err := s.server.cfg.Catalog.CheckOffered(asked.Game); err != nil {
		return protocol.Terms{}, err
	}
	return s.server.cfg.House.Terms(asked)
}

func (s *session) rating(player, game string) (float64, error) {
	rating, err := s.server.cfg.Players.Rating(player, game)
	return rating.Rating, err
}

// Amend implements [protocol.Session].
func (s *session) Amend(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error {
		terms, err := s.amendedTerms(code, *request.Table)
		if err != nil {
			return err
		}
		return s.server.cfg.Tournaments.Amend(code, s.player.ID, request.Organize, terms, s.rating)
	})
}

// Follow implements [protocol.Session].
func (s *session) Follow(request *protocol.Request) error {
	if request.On {
		return s.atTournament(request, s.follow)
	}
	s.tournament.Stop()
	s.tournament = nil
	return nil
}

func (s *session) follow(code string) error {
	following, err := s.server.cfg.Tournaments.Follow(code, s.player.ID, s.Send)
	if err == nil {
		s.tournament.Stop()
		s.tournament = following
	}
	return err
}

// Enter implements [protocol.Session].
func (s *session) Enter(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error {
		err := s.server.cfg.Tournaments.Enter(code, s.player, func(game string) (float64, error) { return s.rating(s.player.ID, game) })
		if err != nil {
			return err
		}
		s.noteTakingPart()
		return s.follow(code)
	})
}

// Withdraw implements [protocol.Session].
func (s *session) Withdraw(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error {
		return s.server.cfg.Tournaments.Withdraw(code, s.player.ID, cmp.Or(request.Player, s.player.ID))
	})
}

// Begin implements [protocol.Session].
func (s *session) Begin(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error { return s.server.cfg.Tournaments.Begin(code, s.player.ID) })
}

// Finish implements [protocol.Session].
func (s *session) Finish(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error { return s.server.cfg.Tournaments.Finish(code, s.player.ID) })
}

// Pause implements [protocol.Session].
func (s *session) Pause(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error { return s.server.cfg.Tournaments.Pause(code, s.player.ID, request.On) })
}

func (s *session) renameEntrant(request *protocol.Request) error {
	name, err := protocol.ParseName(request.Name)
	if err != nil {
		return err
	}
	if s.server.cfg.Members.IsMember(request.Player) {
		return errNamedByOwner
	}
	if err := s.server.checkNotMembers(name); err != nil {
		return err
	}
	return s.atTournament(request, func(code string) error {
		return s.server.cfg.Tournaments.Rename(code, s.player.ID, request.Player, name)
	})
}

// atTournament counts a code that no tournament has as a guess. Guesses keep nobody out of their own.
func (s *session) atTournament(request *protocol.Request, do func(code string) error) error {
	code, err := protocol.ParseTournamentCode(request.Tournament)
	if err != nil {
		return err
	}
	if err := s.address.MayGuess(s.player.ID); err != nil && !s.server.cfg.Tournaments.MayHave(code, s.player.ID) {
		return err
	}
	err = do(code)
	if protocol.NotFound.Is(err) {
		s.address.CountWrongCode(s.player.ID)
	}
	return err
}
