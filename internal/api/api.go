package api

import (
	"context"
	"io"
	"net/http"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/challenges"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/lobby"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/push"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/replays"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/internal/web"
	"github.com/parlor/parlor/rooms"
)

// Config has the parts of a node that the routes use.
type Config struct {
	Catalog     *catalog.Catalog
	Site        *web.Site
	Lobby       *lobby.Lobby
	House       *rooms.House
	Archive     *archive.Archive
	Players     *players.Players
	Tournaments *tournaments.Tournaments
	Pushes      *push.Pushes
	Challenges  *challenges.Challenges
	// Erase deletes a player's data.
	Erase func(player string) error
	// Export writes all that is kept of a player.
	Export func(ctx context.Context, player string, to io.Writer) error

	Accounts   *auth.Accounts
	AdminToken auth.AdminToken
	Origins    auth.Origins
	Limiter    *limits.Limiter
	Refusals   *refusals.Reporter
	// Dev is nil unless someone is writing a game.
	Dev *Dev
}

// New gives the routes.
func New(cfg Config) router.Routes {
	may := access{accounts: cfg.Accounts, adminToken: cfg.AdminToken, origins: cfg.Origins, limiter: cfg.Limiter}
	matches := matchRoutes{archive: cfg.Archive, players: cfg.Players, replays: replays.New(cfg.Catalog.All()), origins: cfg.Origins}
	people := playerRoutes{archive: cfg.Archive, players: cfg.Players, catalog: cfg.Catalog, limiter: cfg.Limiter, erase: cfg.Erase}
	events := tournamentRoutes{tournaments: cfg.Tournaments, accounts: cfg.Accounts, limiter: cfg.Limiter}
	pages := pageRoutes{site: cfg.Site, house: cfg.House, matches: matches, tournaments: events, limiter: cfg.Limiter, refusals: cfg.Refusals}
	pushes := pushRoutes{pushes: cfg.Pushes, limiter: cfg.Limiter}
	wins := leaderboardRoute(cfg.Catalog, "wins", people.byWins)
	ratings := leaderboardRoute(cfg.Catalog, "ratings", people.byRating)

	routes := router.Routes{
		"GET /api/games":             pages.serveGames,
		"POST /api/games/{id}/check": may.forMembers(checkRoute(cfg.Catalog, cfg.Limiter)),
		"GET /api/lobby":             may.forMembers(lobbyRoute(cfg.Lobby)),

		"GET /api/matches/{match}":         may.asReader(matches.serveRecord),
		"GET /api/matches/{match}/views":   may.asReader(matches.serveViews),
		"GET /api/matches/{match}/export":  may.asReader(matches.serveExport),
		"GET /api/matches/{match}/ratings": matches.serveChanges,

		"GET /api/players/{id}":         may.forMembers(withPlayer(people.servePlayer)),
		"GET /api/players/{id}/matches": may.forMembers(may.asReader(withPlayer(people.serveHistory(false)))),
		"GET /api/players/{id}/ratings": may.forMembers(withPlayer(people.serveChart)),

		"GET /api/ratings":         may.forMembers(ratings),
		"GET /api/ratings.csv":     may.forMembers(ratings),
		"GET /api/leaderboard":     may.forMembers(wins),
		"GET /api/leaderboard.csv": may.forMembers(wins),

		"GET /api/tournaments/{code}":               may.forMembers(events.serveTournament),
		"GET /api/tournaments/{code}/standings.csv": may.forMembers(events.serveStandings),
		"GET /api/tournaments/{code}/table":         may.forMembers(events.serveTable),
		"GET /api/tournaments/{code}/season":        may.forMembers(may.asReader(events.serveSeason)),
		"GET /api/tournaments/{code}/season.csv":    may.forMembers(may.asReader(events.serveSeason)),
		"DELETE /api/tournaments/{code}":            events.deletionRoute(may),

		"GET /api/me/matches":     may.asReader(may.asPlayer(people.serveHistory(true))),
		"GET /api/me/tournaments": may.asPlayer(events.serveOwn),
		"GET /api/me/opponents":   may.asReader(may.asPlayer(opponentsRoute(cfg.Challenges))),
		"GET /api/me/export":      may.asPlayer(exportRoute(cfg.Export, cfg.Limiter)),
		"DELETE /api/me":          may.asPlayer(people.serveErasure),
		"/api/me/device/player":   deviceRoute(cfg.Origins, guestCookie),
		"/api/me/device/key":      deviceRoute(cfg.Origins, keyCookie),

		"GET /api/push":       pushes.serveKey,
		"PUT /api/me/push":    may.asCaller(pushes.serveSubscribe),
		"DELETE /api/me/push": may.asPlayer(pushes.serveUnsubscribe),

		"GET /manifest.webmanifest": pages.serveManifest,
		"GET /service-worker.js":    pages.serveWorker,

		"GET /admin":     pages.ownerPage(cfg.AdminToken),
		"GET /admin/{$}": pages.ownerPage(cfg.AdminToken),

		"/api/":    servePreflight,
		"/static/": pages.serveAsset,
		"/games/":  pages.serveAsset,
		"/v/":      pages.serveVersioned,
		"/":        pages.servePage,
	}
	for pattern, serve := range routes {
		routes[pattern] = may.counted(serve)
	}
	if cfg.Dev != nil {
		routes["GET /api/dev"] = cfg.Dev.serveNews
	}
	return routes
}

func lobbyRoute(l *lobby.Lobby) router.Handler {
	return func(w http.ResponseWriter, _ *http.Request) error {
		message, err := l.Message()
		if err != nil {
			return err
		}
		return router.WriteJSON(w, message)
	}
}
