package router

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
)

// askToFrame gives the answer to a page at an origin, from a server that allows some origins.
func askToFrame(t *testing.T, origin string, allowed ...string) *httptest.ResponseRecorder {
	t.Helper()
	frames, err := NewFrames(allowed)
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequest(http.MethodGet, "/api/frame", nil)
	request.Header.Set("Origin", origin)
	answer := httptest.NewRecorder()
	New(Config{Gate: new(gate.Gate), Frames: frames, Refusals: refusals.New(zerolog.Nop(), func(protocol.Code) {})}).ServeHTTP(answer, request)
	return answer
}

func TestThePolicyNamesOnlyTheListedOrigins(t *testing.T) {
	for want, allowed := range map[string][]string{
		"'self'": nil,
		"'self' https://club.example http://localhost:5173 http://10.0.0.1:443": {" HTTPS://Club.example:443/", "http://localhost:5173", "http://10.0.0.1:443"},
	} {
		policy := askToFrame(t, "", allowed...).Header().Get("Content-Security-Policy")
		if !strings.HasSuffix(policy, "; frame-ancestors "+want) {
			t.Errorf("the policy for %q is %q", allowed, policy)
		}
	}
}

func TestWhatIsNoOriginIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "*", "'none'", "https:", "club.example", "ftp://club.example", "https://*.example", "https://club.example/play", "https://club.example?a",
		"https://ada@club.example", "https://club.example:0", "https://club.example:65536", "https://club.example:*", "http://[::1]", "https://bücher.example",
		"https://a.example https://b.example", "https://a.example,https://b.example", "https://a.example;script-src", "https://a.example\nX-Other: 1",
	} {
		_, err := NewFrames([]string{"https://good.example", text})
		if err == nil || !strings.Contains(err.Error(), "like https://example.com") {
			t.Errorf("%q gives the error %v", text, err)
		}
	}
}

func TestAPageIsToldWhetherItMayShowAFrame(t *testing.T) {
	for origin, want := range map[string]int{
		"": http.StatusNoContent, "https://club.example": http.StatusNoContent,
		"http://club.example": http.StatusForbidden, "https://club.example:8443": http.StatusForbidden, "https://other.example": http.StatusForbidden,
	} {
		w := askToFrame(t, origin, "https://club.example")
		if w.Code != want || w.Header().Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("a page at %q gets %d with the headers %v", origin, w.Code, w.Header())
		}
		if want == http.StatusForbidden && !strings.Contains(w.Body.String(), "--frame-origin "+origin) {
			t.Errorf("a page at %q is told %s", origin, w.Body)
		}
	}
}
