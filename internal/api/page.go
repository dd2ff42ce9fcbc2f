package api

import (
	"net/http"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/web"
	"github.com/parlor/parlor/rooms"
)

// pageRoutes serves the page and its files. The page's link previews name the game of a room, a match or a tournament.
type pageRoutes struct {
	site        *web.Site
	house       *rooms.House
	matches     matchRoutes
	tournaments tournamentRoutes
	limiter     *limits.Limiter
	refusals    *refusals.Reporter
}

func (p pageRoutes) serveGames(w http.ResponseWriter, r *http.Request) error {
	p.site.ServeCatalog(w, r)
	return nil
}

func (p pageRoutes) serveManifest(w http.ResponseWriter, r *http.Request) error {
	p.site.ServeManifest(w, r)
	return nil
}

func (p pageRoutes) serveWorker(w http.ResponseWriter, r *http.Request) error {
	return web.ServeWorker(w, r)
}

func (p pageRoutes) serveAsset(w http.ResponseWriter, r *http.Request) error {
	if !p.site.ServeAsset(w, r) {
		return router.NotFound(w, r)
	}
	return nil
}

func (p pageRoutes) serveVersioned(w http.ResponseWriter, r *http.Request) error {
	if !p.site.ServeVersioned(w, r) {
		return router.NotFound(w, r)
	}
	return nil
}

func (p pageRoutes) servePage(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return router.NotFound(w, r)
	}
	p.site.ServePage(w, r, web.Lookup{
		Room:       func(code string) string { return p.gameOfRoom(code, r) },
		Tournament: func(code string) string { return p.gameOfTournament(code, r) },
		Match:      p.gameOfMatch,
	})
	return nil
}

// ownerPage needs no token, since it has no powers of its own. It is missing where the admin API is.
func (p pageRoutes) ownerPage(token auth.AdminToken) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := token.Check(r); protocol.NotFound.Is(err) {
			return err
		}
		p.site.ServeOwnerPage(w, r)
		return nil
	}
}

// gameOfRoom counts a wrong code against its address, as a join does. Otherwise previews would be a free way to guess codes.
func (p pageRoutes) gameOfRoom(typed string, r *http.Request) string {
	code, err := protocol.ParseRoomCode(typed)
	if err != nil || p.isStranger(r) {
		return ""
	}
	from := p.limiter.Address(r)
	if err := from.MayLookUp(); err != nil {
		p.refusals.WarnOfLimit(err, from.Prefix())
		return ""
	}
	game := p.house.GameIn(code)
	if game == "" {
		from.CountWrongLookup()
	}
	return game
}

func (p pageRoutes) gameOfTournament(typed string, r *http.Request) string {
	if p.isStranger(r) {
		return ""
	}
	view, err := p.tournaments.find(typed, r)
	if err != nil {
		return ""
	}
	return view.Game
}

// isStranger is true of one who may not even learn that a room or a tournament exists.
func (p pageRoutes) isStranger(r *http.Request) bool {
	accounts := p.tournaments.accounts
	if accounts.HasGuests() {
		return false
	}
	_, err := accounts.OfRequest(r, p.limiter.Address(r))
	return err != nil
}

// gameOfMatch does not make a page wait for other readers of records. Without the game, the preview is the plain one.
func (p pageRoutes) gameOfMatch(match string) string {
	var header record.Header
	p.limiter.TryRead(func() {
		if data, err := p.matches.record(match); err == nil {
			header, _ = record.ReadHeader(data) // without it the preview is the plain one
		}
	})
	return header.Game
}
