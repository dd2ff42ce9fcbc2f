package web

import (
	"cmp"
	"html/template"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/languages"
)

// Lookup finds the game that a link leads to. Each function gives the game's id, or "" if there is none.
type Lookup struct {
	// Room and Tournament are given a code as it was typed.
	Room, Tournament func(code string) string
	Match            func(id string) string
}

// Login is what the page must know of a site's own log-in.
type Login struct {
	URL                      string
	ByAuth, ByCookie, Guests bool
}

// page fills in index.html. The title and description are what a pasted link shows.
type page struct {
	Base, Build, Edition, Site, Title, Description string
	Login                                          *Login
	// Board and Style are the files of the game that a room or a replay will show.
	Board, Style string
	// HasTexts is true if the language has a catalogue to load.
	Language, Direction string
	HasTexts            bool
}

// ServePage gives the one page for every path, and the browser draws what the path stands for.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request, gameOf Lookup) {
	p := page{
		Base:  cmp.Or(strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1), "./"),
		Build: s.Build, Edition: s.disk.Edition(), Login: s.login, Site: s.name, Title: s.name,
		Description: "Turn-based games, played live in your browser.",
	}
	p.Language = s.languages.Of(r)
	p.Direction, p.HasTexts = languages.Direction(p.Language), !s.languages.Catalogs[p.Language].IsEmpty()
	describe := func(id, title, description string) {
		if game, ok := s.games[id]; ok {
			p.Title, p.Description = game.Title+title, cmp.Or(description, game.Summary)
		}
	}
	withBoard := func(id string) string {
		p.Board, p.Style = s.games[id].Board, s.games[id].Style
		return id
	}
	status := http.StatusOK
	switch kind, id, _ := strings.Cut(strings.Trim(r.URL.Path, "/"), "/"); {
	case kind == "" || kind == "me" && id == "" || kind == "p" && id != "":
	case kind == "r" && id != "":
		describe(withBoard(gameOf.Room(id)), ": come and play on "+s.name, "")
	case kind == "t" && id != "":
		describe(gameOf.Tournament(id), ": a tournament on "+s.name, "")
	case kind == "t":
	case kind == "m" && id != "":
		describe(withBoard(gameOf.Match(id)), ": a replay on "+s.name, "Step through the match, and check that it was fair.")
	case kind == "l" && id != "":
		describe(id, ": the leaderboard on "+s.name, "")
	default:
		status = http.StatusNotFound
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Vary", "Accept-Language, Cookie")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.WriteHeader(status)
	_ = s.page.Execute(w, p) // fails only if the client has gone
}

// ServeRefusal answers a browser that asked for the page, with a line that needs no other file. The browser asks again by itself.
func (s *Site) ServeRefusal(w http.ResponseWriter, status int, reason string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Refresh", "5")
	w.WriteHeader(status)
	_ = refusalPage.Execute(w, page{Site: s.name, Description: reason}) // fails only if the client has gone
}

var refusalPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en">
<title>{{.Site}}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<main><h1>{{.Site}} is busy</h1><p>The page could not be sent: {{.Description}}. It will reload by itself in a few seconds.</p></main>
</html>`))
