package router

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/store"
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

func TestOnlyAnOutageOrATimeoutIsUnavailable(t *testing.T) {
	cause := errors.New("a secret cause")
	for _, err := range []error{store.Unavailable(cause), errors.Join(cause, context.DeadlineExceeded), errors.Join(cause, context.Canceled)} {
		w, log := failWith(err)
		if w.Code != http.StatusServiceUnavailable || w.Header().Get("Retry-After") == "" || strings.Contains(w.Body.String()+log, "secret") {
			t.Errorf("%q is answered with %d %s, and logged as %q", err, w.Code, w.Body, log)
		}
	}
}

func TestAnUnknownErrorIsInternalAndItsCauseIsOnlyLogged(t *testing.T) {
	w, log := failWith(errors.New("a secret cause"))
	if body := w.Body.String(); w.Code != http.StatusInternalServerError || !strings.Contains(body, `"code":"internal"`) || strings.Contains(body, "secret") {
		t.Errorf("the answer is %d %s", w.Code, body)
	}
	if !strings.Contains(log, `"level":"error"`) || !strings.Contains(log, "a secret cause") {
		t.Errorf("the log has %q", log)
	}
}
