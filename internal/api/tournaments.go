package api

import (
	"encoding/json"
	"net/http"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/tournaments"
)

// tournamentRoutes serves tournaments and their standings.
type tournamentRoutes struct {
	tournaments *tournaments.Tournaments
	accounts    *auth.Accounts
	limiter     *limits.Limiter
}

// at counts a wrong code against its address. Wrong codes keep no player who says who they are from their own tournament.
func (t tournamentRoutes) at(typed string, r *http.Request, do func(code string) error) error {
	code, err := protocol.ParseTournamentCode(typed)
	if err != nil {
		return err
	}
	from := t.limiter.Address(r)
	if refusal := from.MayLookUp(); refusal != nil {
		player, err := t.accounts.OfRequest(r, from)
		if err != nil || !t.tournaments.MayHave(code, player) {
			return refusal
		}
	}
	err = do(code)
	if protocol.NotFound.Is(err) {
		from.CountWrongLookup()
	}
	return err
}

func (t tournamentRoutes) find(typed string, r *http.Request) (view *tournaments.View, err error) {
	err = t.at(typed, r, func(code string) (err error) {
		view, err = t.tournaments.View(code)
		return err
	})
	return view, err
}

// deletionRoute is for the tournament's host, and for the owner.
func (t tournamentRoutes) deletionRoute(may access) router.Handler {
	asHost := may.asPlayer(func(w http.ResponseWriter, r *http.Request, player string) error {
		return router.NoContent(w, t.at(r.PathValue("code"), r, func(code string) error { return t.tournaments.Delete(code, player) }))
	})
	return func(w http.ResponseWriter, r *http.Request) error {
		if may.adminToken.Check(r) != nil {
			return asHost(w, r)
		}
		code, err := protocol.ParseTournamentCode(r.PathValue("code"))
		if err != nil {
			return err
		}
		return router.NoContent(w, t.tournaments.DeleteAsOwner(code))
	}
}

func (t tournamentRoutes) serveTournament(w http.ResponseWriter, r *http.Request) error {
	view, err := t.find(r.PathValue("code"), r)
	return router.Answer(w, view, err)
}

func (t tournamentRoutes) serveStandings(w http.ResponseWriter, r *http.Request) error {
	view, err := t.find(r.PathValue("code"), r)
	if err != nil {
		return err
	}
	rows := [][]any{{"rank", "name", "points", "won", "lost", "draw", "tiebreak", "status", "id"}}
	for _, p := range view.Players {
		rows = append(rows, []any{p.Rank, p.Name, p.Points, p.Won, p.Lost, p.Draw, p.Tiebreak, statusOf(p), p.ID})
	}
	return writeCSV(w, "standings-"+view.Tournament+".csv", rows)
}

func statusOf(p protocol.Standing) string {
	switch {
	case p.Removed:
		return "removed"
	case p.Withdrawn:
		return "withdrawn"
	}
	return ""
}

func (t tournamentRoutes) serveOwn(w http.ResponseWriter, _ *http.Request, player string) error {
	own, err := t.tournaments.Of(player)
	return router.Answer(w, map[string][]json.RawMessage{"tournaments": append([]json.RawMessage{}, own...)}, err)
}
