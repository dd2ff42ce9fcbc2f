package admin

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

const maxBanHours = 1_000_000

// Routes gives the routes under /admin, for requests that bear this token.
func (a *Admin) Routes(token auth.AdminToken, limiter *limits.Limiter) router.Routes {
	routes := router.Routes{
		"POST /admin/rooms":             a.serveArrangement,
		"GET /admin/health":             a.serveHealth,
		"GET /admin/backup":             a.serveBackup,
		"POST /admin/backup":            a.serveTicket,
		"GET /admin/rooms":              serveList("rooms", a.Rooms),
		"GET /admin/players":            serveList("players", a.Players),
		"GET /admin/players/{id...}":    a.serveName,
		"GET /admin/results":            a.serveResults,
		"GET /admin/matches/{match}":    a.serveRecord,
		"GET /admin/settings":           a.serveSettings,
		"PATCH /admin/settings":         a.serveSettingsChange,
		"GET /admin/search":             a.serveSearch,
		"PATCH /admin/players/{id...}":  a.serveRename,
		"GET /admin/bans":               serveList("bans", a.Bans),
		"PUT /admin/bans/{who...}":      a.serveBan,
		"DELETE /admin/bans/{who...}":   serveAction(a.Pardon, "who"),
		"DELETE /admin/rooms/{room}":    serveAction(a.CloseRoom, "room"),
		"DELETE /admin/players/{id...}": serveAction(a.Erase, "id"),
		"GET /admin/members":            serveList("members", a.Members),
		"POST /admin/lists":             a.serveListCheck,
		"POST /admin/members":           a.serveNewMembers,
		"PUT /admin/members/{id}":       a.serveMakeMember,
		"PATCH /admin/members/{id}":     a.serveRenameMember,
		"POST /admin/members/{id}/key":  a.serveNewKey,
		"DELETE /admin/members/{id}":    serveAction(a.RemoveMember, "id"),
		"GET /admin/reports":            serveList("reports", a.Reports),
		"DELETE /admin/reports/{id}":    serveAction(a.DeleteReport, "id"),
		"/admin/":                       router.NotFound,
		// The mux would redirect each of these to its tree, out of the mount.
		"/admin/players": router.NotFound,
		"/admin/bans":    router.NotFound,
	}
	log := logs.Sampled(a.cfg.Log)
	for pattern, serve := range routes {
		routes[pattern] = func(w http.ResponseWriter, r *http.Request) error {
			w.Header().Set("Cache-Control", "no-store")
			err := token.Check(r)
			if err == nil {
				return serve(w, r)
			}
			from := limiter.Address(r)
			if errors.Is(err, auth.ErrWrongAdminToken) {
				log.Warn().Stringer("address", from.Prefix()).Msg("refused a wrong admin token")
			}
			return cmp.Or(from.AllowRequest(), err)
		}
	}
	routes["GET /admin/backup"] = a.orByTicket(routes["GET /admin/backup"], limiter)
	return routes
}

func serveList[T any](name string, list func(cursor string) ([]T, string, error)) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		page, next, err := list(r.URL.Query().Get("cursor"))
		reply := map[string]any{name: page}
		if next != "" {
			reply["next"] = next
		}
		return router.Answer(w, reply, err)
	}
}

// serveAction does something to what the path names.
func serveAction(act func(string) error, wildcard string) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return router.NoContent(w, act(r.PathValue(wildcard)))
	}
}

func (a *Admin) serveBan(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		Hours *float64 `json:"hours"`
	}
	if err := router.ReadJSON(w, r, &asked); err != nil {
		return err
	}
	var length time.Duration
	if hours := asked.Hours; hours != nil {
		if *hours <= 0 || *hours > maxBanHours {
			return router.BadField("hours", "above 0 and at most a million; leave it out to ban for good")
		}
		length = time.Duration(math.Ceil(*hours * float64(time.Hour)))
	}
	return router.NoContent(w, a.Ban(r.PathValue("who"), length))
}

func (a *Admin) serveArrangement(w http.ResponseWriter, r *http.Request) error {
	body, err := router.ReadBody(w, r)
	if err != nil {
		return err
	}
	b, err := protocol.DecodeBooking(body)
	if err != nil {
		return err
	}
	room, err := a.Arrange(b)
	return router.Answer(w, map[string]string{"room": room}, err)
}
