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

// failWith gives the answer to a request whose handler fails, and the log.
func failWith(err error) (answer *httptest.ResponseRecorder, log string) {
	var lines strings.Builder
	cfg := Config{Gate: new(gate.Gate), Refusals: refusals.New(zerolog.New(&lines), func(protocol.Code) {})}
	answer = httptest.NewRecorder()
	routes := Routes{"/api/": func(http.ResponseWriter, *http.Request) error { return err }}
	New(cfg, routes).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/api/lobby", nil))
	return answer, lines.String()
}

func TestACodeWithNoStatusOfItsOwnIs400(t *testing.T) {
	w, _ := failWith(protocol.WrongPhase.Errorf("the match is over"))
	if w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), `"wrong_phase"`) {
		t.Errorf("the answer is %d %s", w.Code, w.Body)
	}
}
