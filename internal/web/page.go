package web

import (
	"cmp"
	"html/template"
	"net/http"
	"net/url"
	"strings"

	"github.com/parlor/parlor/internal/languages"
	"github.com/parlor/parlor/internal/protocol"
)

// Lookup finds the game that a link leads to. Each function gives the game's id, or "" if there is none.
type Lookup struct {
	// Room and Tournament are given a code as it was typed.
	Room, Tournament func(code string) string
	Match            func(id string) string
}

// Login is what the page must know of who may play.
type Login struct {
	// URL, ByAuth and ByCookie describe a site's own log-in.
	URL              string
	ByAuth, ByCookie bool
	// Keys is true if the page should offer to type a member's key.
	Keys, Guests bool
}

// IsLink reports whether a page may link to this: an address on the web, or a path on the same host.
func IsLink(text string) bool {
	link, err := url.Parse(text)
	if err != nil {
		return false
	}
	isOnWeb := link.Host != "" && (link.Scheme == "https" || link.Scheme == "http")
	return isOnWeb || link.Host == "" && strings.HasPrefix(text, "/")
}

// page fills in index.html. The title and description are what a pasted link shows.
type page struct {
	Base, Build, Edition, Site, Title, Description string
	// Login is nil where all are guests.
	Login      *Login
	PrivacyURL string
	// SiteVersion is that of the settings.
	SiteVersion string
	// Board and Style are the files of the game that a room or a replay will show.
	Board, Style string
	// Parts are the scripts that main.js imports.
	Parts []string
	// ForOwner is true of the owner's page, which has a script, a style sheet and texts of its own.
	ForOwner bool
	// Sheet and Logo are the owner's files, or "".
	Sheet, Logo string
	// AppleIcon is what iOS puts on a home screen, or "".
	AppleIcon string
	// Languages has the code of each language on offer, with spaces between.
	Language, Direction, Languages string
	Texts                          *languages.Catalog

	game string // its title
}

// T gives a text in the page's language. It may have the holes {site} and {game}.
func (p *page) T(text string) string {
	return p.Texts.Say("", text, languages.Values{"site": p.Site, "game": p.game})
}

// newPage chooses the visitor's language, and sets the headers that every page has.
func (s *Site) newPage(w http.ResponseWriter, r *http.Request) *page {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Add("Vary", "Accept-Language, Cookie")
	code, shown := s.languages.Of(r), s.showing.Load()
	return &page{
		Base:  cmp.Or(strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1), "./"),
		Build: s.Build, Edition: s.disk.Edition(), Login: s.loginNow(), PrivacyURL: s.privacyURL, Sheet: s.sheet, Logo: s.logo,
		Site: shown.Name, Title: shown.Name, SiteVersion: shown.version, AppleIcon: s.home().appleIcon,
		Language: code, Direction: languages.Direction(code), Languages: strings.Join(s.languages.Codes, " "), Texts: s.languages.Catalogs[code],
	}
}

func (s *Site) loginNow() *Login {
	if s.login == nil {
		return nil
	}
	login := s.login()
	if login == (Login{Guests: true}) {
		return nil
	}
	return &login
}

// ServePage gives the one page for every path, and the browser draws what the path stands for.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request, gameOf Lookup) {
	p := s.newPage(w, r)
	p.Parts = partsOfMain()
	p.Description = p.T("Turn-based games, played live in your browser.")
	describe := func(id string) bool {
		game, found := s.games[id]
		if found {
			p.game, p.Description = p.Texts.Say(id, game.Title, nil), p.Texts.Say(id, game.Summary, nil)
		}
		return found
	}
	withBoard := func(id string) string {
		p.Board, p.Style = s.games[id].Board, s.games[id].Style
		return id
	}
	status := http.StatusOK
	switch kind, id, _ := strings.Cut(strings.Trim(r.URL.Path, "/"), "/"); {
	case kind == "" || kind == "c" || kind == "me" && id == "" || kind == "p" && id != "":
	case kind == "r" && id != "":
		if describe(withBoard(gameOf.Room(id))) {
			p.Title = p.T("{game}: come and play on {site}")
		}
	case kind == "t" && id != "":
		if code, _, _ := strings.Cut(id, "/"); describe(gameOf.Tournament(code)) {
			p.Title = p.T("{game}: a tournament on {site}")
		}
	case kind == "t":
	case kind == "m" && id != "":
		if describe(withBoard(gameOf.Match(id))) {
			p.Title, p.Description = p.T("{game}: a replay on {site}"), p.T("Step through the match, and check that it was fair.")
		}
	case kind == "l" && id != "":
		if describe(id) {
			p.Title = p.T("{game}: the leaderboard on {site}")
		}
	default:
		status = http.StatusNotFound
	}
	w.Header().Set("Referrer-Policy", "same-origin")
	w.WriteHeader(status)
	_ = s.page.Execute(w, p) // fails only if the client has gone
}

// ServeRefusal answers a browser that asked for the page, with a line that needs no other file. The browser asks again by itself.
func (s *Site) ServeRefusal(w http.ResponseWriter, r *http.Request, status int, refusal *protocol.Error) {
	p := s.newPage(w, r)
	if len(refusal.Values) == 0 {
		p.Description = p.Texts.Say("", refusal.Text, nil)
	}
	w.Header().Set("Refresh", "5")
	w.WriteHeader(status)
	_ = refusalPage.Execute(w, p) // fails only if the client has gone
}

var refusalPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Language}}" dir="{{.Direction}}">
<title>{{.Site}}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<main><h1>{{.T "{site} is busy"}}</h1>
<p>{{.T "The page could not be sent. It will reload by itself in a few seconds."}}</p>{{with .Description}}<p>({{.}})</p>{{end}}</main>
{{with .PrivacyURL}}<footer><a href="{{.}}">{{$.T "Privacy"}}</a></footer>{{end}}
</html>`))
