package hub

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments"
)

// Organize implements [protocol.Session].
func (s *session) Organize(request *protocol.Request) error {
	if err := s.hub.checkOffered(request.Table.Game); err != nil {
		return err
	}
	terms, err := s.hub.house.Terms(request.Table)
	if err != nil {
		return err
	}
	code, err := s.hub.tournaments.Organize(s.player.ID, request.Organize, terms, func() error {
		if !s.address.tournaments.Allow() {
			return errManyTournaments
		}
		return nil
	})
	if err == nil {
		err = s.follow(code)
	}
	if err == nil {
		s.hub.activity.Info().Str("player", s.player.ID).Str("tournament", code).Msg("a player organized a tournament")
		s.reply(protocol.OK{Type: "ok", ID: request.ID, Tournament: code})
	}
	return err
}

// Follow implements [protocol.Session].
func (s *session) Follow(request *protocol.Request) error {
	if request.On {
		return s.atTournament(request, s.follow)
	}
	s.following.Stop()
	s.following = nil
	return nil
}

func (s *session) follow(code string) error {
	following, err := s.hub.tournaments.Follow(code, s.player.ID, s.Send)
	if err == nil {
		s.following.Stop()
		s.following = following
	}
	return err
}

// Enter implements [protocol.Session].
func (s *session) Enter(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error {
		err := s.hub.tournaments.Enter(code, s.player, func(game string) (float64, error) {
			rating, err := s.hub.players.Rating(s.player.ID, game)
			return rating.Rating, err
		})
		if err != nil {
			return err
		}
		return s.follow(code)
	})
}

// Withdraw implements [protocol.Session].
func (s *session) Withdraw(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error {
		return s.hub.tournaments.Withdraw(code, s.player.ID, cmp.Or(request.Player, s.player.ID))
	})
}

// Begin implements [protocol.Session].
func (s *session) Begin(request *protocol.Request) error {
	return s.atTournament(request, func(code string) error { return s.hub.tournaments.Begin(code, s.player.ID) })
}

// atTournament counts a code that no tournament has as a guess. Guesses keep nobody out of their own.
func (s *session) atTournament(request *protocol.Request, do func(code string) error) error {
	code, err := protocol.ParseTournamentCode(request.Tournament)
	if err != nil {
		return err
	}
	if err := s.address.mayGuess(s.player.ID); err != nil && !s.hub.tournaments.MayHave(code, s.player.ID) {
		return err
	}
	if err = do(code); protocol.Refusal(err).Code == protocol.NotFound {
		s.address.miss(s.player.ID)
	}
	return err
}

// tournamentAt counts a wrong code against its address, as a link preview does. That keeps nobody who says who they are from their own.
func (h *Hub) tournamentAt(typed string, r *http.Request) (*tournaments.View, error) {
	code, err := protocol.ParseTournamentCode(typed)
	if err != nil {
		return nil, err
	}
	misses := h.address(r).previewMisses
	if misses.spent() {
		if player, err := h.playerOf(r); err != nil || !h.tournaments.MayHave(code, player) {
			return nil, errManyMisses
		}
	}
	view, err := h.tournaments.View(code)
	if protocol.Refusal(err).Code == protocol.NotFound {
		misses.add()
	}
	return view, err
}

func (h *Hub) serveTournament(w http.ResponseWriter, r *http.Request) error {
	view, err := h.tournamentAt(r.PathValue("code"), r)
	return answer(w, view, err)
}

func (h *Hub) serveStandings(w http.ResponseWriter, r *http.Request) error {
	view, err := h.tournamentAt(r.PathValue("code"), r)
	if err != nil {
		return err
	}
	rows := [][]any{{"rank", "name", "points", "won", "lost", "draw"}}
	for _, p := range view.Players {
		rows = append(rows, []any{p.Rank, p.Name, p.Points, p.Won, p.Lost, p.Draw})
	}
	return writeCSV(w, "standings-"+view.Tournament+".csv", rows)
}

func (h *Hub) serveOwnTournaments(w http.ResponseWriter, _ *http.Request, player string) error {
	own, err := h.tournaments.Of(player)
	return answer(w, map[string][]json.RawMessage{"tournaments": append([]json.RawMessage{}, own...)}, err)
}
