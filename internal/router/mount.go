package router

import (
	"net/http"
	"path"
	"regexp"
	"strings"
)

var (
	repeatedSlashes = regexp.MustCompile(`//+`)
	// dotSegment is never in a browser's request, since the browser resolves it first.
	// It is for an escaped path, in which a player's id is one segment whatever it holds.
	dotSegment = regexp.MustCompile(`(?i)/(\.|%2e){1,2}(/|$)`)
)

// withLeadingSlash mends the path of a request to a hub that was mounted by stripping "/path/".
func withLeadingSlash(r *http.Request) *http.Request {
	if strings.HasPrefix(r.URL.Path, "/") {
		return r
	}
	r = r.Clone(r.Context())
	r.URL.Path, r.URL.RawPath = "/"+r.URL.Path, "/"+r.URL.EscapedPath()
	return r
}

// properPath gives, relative to the request, the path that it should have had, or "" if it has that.
// The page's own URLs are relative, and would lead astray from any other.
func properPath(r *http.Request) string {
	own := r.URL.EscapedPath()
	if whole, _, _ := strings.Cut(r.RequestURI, "?"); own == "" && strings.HasPrefix(whole, "/") && !strings.HasSuffix(whole, "/") {
		return "./" + path.Base(whole) + "/"
	}
	if !strings.Contains(own, "//") {
		return ""
	}
	own = strings.TrimPrefix(own, "/")
	return "./" + strings.Repeat("../", strings.Count(own, "/")) + repeatedSlashes.ReplaceAllString("/"+own, "/")[1:]
}

// redirect keeps the path relative, which [http.Redirect] would not.
func redirect(w http.ResponseWriter, r *http.Request, path string) {
	if r.URL.RawQuery != "" {
		path += "?" + r.URL.RawQuery
	}
	w.Header().Set("Location", path)
	w.WriteHeader(http.StatusTemporaryRedirect)
}
