package web

import (
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/languages"
	"github.com/parlor/parlor/internal/shell"
)

// ownerDir has the owner's page, which starts from admin.js in place of main.js.
const ownerDir = "static/admin"

// combinedOwner shares no file with the players' page but those kept apart, so it adds nothing to what a player loads.
var combinedOwner = sync.OnceValues(func() (map[string]*asset, error) {
	return combine(shell.Files, "static", "admin.js", "admin/page.css")
})

// ServeOwnerPage gives the page from which the owner calls the admin API. It holds no secret, and no site may show it in a frame.
func (s *Site) ServeOwnerPage(w http.ResponseWriter, r *http.Request) {
	p := s.newPage(w, r)
	p.ForOwner = true
	w.Header().Add("Content-Security-Policy", "frame-ancestors 'none'")
	w.Header().Set("Referrer-Policy", "no-referrer")
	_ = s.page.Execute(w, p) // fails only if the client has gone
}

var textCall = regexp.MustCompile(`\bt\(\s*("(?:[^"\\\n]|\\.)*")`)

// ownerTexts has the texts that the owner's page asks for, and no other script.
var ownerTexts = sync.OnceValue(func() map[string]bool {
	isOwnersAlone := map[string]bool{}
	scripts, _ := fs.Glob(shell.Files, "*/*.js") // the pattern is valid
	for _, name := range append(scripts, "main.js") {
		script, _ := fs.ReadFile(shell.Files, name) // it is embedded
		for _, call := range textCall.FindAllSubmatch(script, -1) {
			text, _ := strconv.Unquote(string(call[1])) // what Go cannot read stays among the players' texts
			soFar, seen := isOwnersAlone[text]
			isOwnersAlone[text] = (soFar || !seen) && strings.HasPrefix(name, path.Base(ownerDir)+"/")
		}
	}
	return isOwnersAlone
})

// forPlayers gives a catalogue without the texts of the owner's page.
func forPlayers(catalog languages.Catalog) languages.Catalog {
	catalog.Shell = maps.Clone(catalog.Shell)
	maps.DeleteFunc(catalog.Shell, func(text, _ string) bool { return ownerTexts()[text] })
	return catalog
}
