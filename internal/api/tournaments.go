package api

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"strconv"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/tournaments"
)

// The rows of a table in one answer.
const usualRows, maxRows = 32, 100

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

// table gives a tournament's heading, and up to limit of its standings.
func (t tournamentRoutes) table(typed string, r *http.Request, from, limit int) (table *tournaments.Table, err error) {
	err = t.at(typed, r, func(code string) (err error) {
		table, err = t.tournaments.Table(code, from, limit)
		return err
	})
	return table, err
}

// find gives a tournament's heading.
func (t tournamentRoutes) find(typed string, r *http.Request) (*tournaments.Table, error) {
	return t.table(typed, r, 0, 0)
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
	return t.at(r.PathValue("code"), r, func(code string) error {
		view, err := t.tournaments.View(code)
		return router.Answer(w, view, err)
	})
}

func (t tournamentRoutes) serveTable(w http.ResponseWriter, r *http.Request) error {
	from, badFrom := numberAsked(r, "from", 0, 0, math.MaxInt32)
	limit, badLimit := numberAsked(r, "limit", usualRows, 1, maxRows)
	if err := cmp.Or(badFrom, badLimit); err != nil {
		return err
	}
	table, err := t.table(r.PathValue("code"), r, from, limit)
	return router.Answer(w, table, err)
}

// numberAsked reads a whole number from the query.
func numberAsked(r *http.Request, name string, usual, least, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(r.URL.Query().Get(name), strconv.Itoa(usual)))
	if err != nil || n < least || n > most {
		return 0, protocol.BadRequest.Englishf("%s must be a whole number from %d to %d", name, least, most)
	}
	return n, nil
}

func (t tournamentRoutes) serveStandings(w http.ResponseWriter, r *http.Request) error {
	table, err := t.table(r.PathValue("code"), r, 0, math.MaxInt)
	if err != nil {
		return err
	}
	rows := [][]any{{"rank", "name", "points", "won", "lost", "draw", "tiebreak", "status", "id"}}
	for _, p := range table.Players {
		rows = append(rows, []any{p.Rank, p.Name, p.Points, p.Won, p.Lost, p.Draw, p.Tiebreak, statusOf(p), p.ID})
	}
	return writeCSV(w, "standings-"+table.Tournament+".csv", rows)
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
