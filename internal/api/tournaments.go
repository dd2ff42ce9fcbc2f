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

// find counts a wrong code against its address. Wrong codes keep no player who says who they are from their own tournament.
func (t tournamentRoutes) find(typed string, r *http.Request) (*tournaments.View, error) {
	code, err := protocol.ParseTournamentCode(typed)
	if err != nil {
		return nil, err
	}
	from := t.limiter.Address(r)
	if refusal := from.MayLookUp(); refusal != nil {
		player, err := t.accounts.OfRequest(r, from)
		if err != nil || !t.tournaments.MayHave(code, player) {
			return nil, refusal
		}
	}
	view, err := t.tournaments.View(code)
	if protocol.NotFound.Is(err) {
		from.CountWrongLookup()
	}
	return view, err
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
