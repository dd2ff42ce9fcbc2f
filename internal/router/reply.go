package router

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
)

// WriteJSON gives no error, since an error in writing could not be answered.
func WriteJSON(w http.ResponseWriter, body []byte) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	return nil
}

// Answer writes a value as JSON, unless there was an error in getting the value.
func Answer(w http.ResponseWriter, value any, err error) error {
	if err != nil {
		return err
	}
	return WriteJSON(w, protocol.Encode(value))
}

// NoContent answers a request that has been carried out, unless there was an error in carrying it out.
func NoContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// NotFound is the [Handler] of a path that has nothing.
func NotFound(_ http.ResponseWriter, r *http.Request) error {
	return protocol.NotFound.Englishf("there is nothing to %.10s at this path", r.Method)
}

// statuses has the codes for which 400 would not be right.
var statuses = map[protocol.Code]int{
	protocol.BadAuth:      http.StatusUnauthorized,
	protocol.Forbidden:    http.StatusForbidden,
	protocol.NotFound:     http.StatusNotFound,
	protocol.RoomNotFound: http.StatusNotFound,
	protocol.UnknownGame:  http.StatusNotFound,
	protocol.RateLimited:  http.StatusTooManyRequests,
	protocol.Internal:     http.StatusInternalServerError,
	protocol.Unavailable:  http.StatusServiceUnavailable,
}

func (rt *Router) writeError(w http.ResponseWriter, r *http.Request, err error) {
	refusal := rt.cfg.Refusals.Report(err, limits.Prefix(rt.cfg.Proxies.ClientIP(r)))
	status := cmp.Or(statuses[refusal.Code], http.StatusBadRequest)
	if refusal.Code == protocol.RateLimited || refusal.Code == protocol.Unavailable {
		w.Header().Set("Retry-After", "1")
		if r.Pattern == "/" && strings.Contains(r.Header.Get("Accept"), "text/html") {
			rt.cfg.BusyPage(w, r, status, refusal)
			return
		}
	}
	if refusal.Code == protocol.BadAuth {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(protocol.Encode(refusal))
}
