package hub

import (
	"cmp"
	"net/http"
	"net/netip"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

// What the operator can do about a limit on one address. Behind a proxy that is not trusted, all players have one address.
const (
	remedyRates        = "behind a proxy, name it in --trusted-proxy; otherwise raise --people-per-address"
	remedyAddressConns = "behind a proxy, name it in --trusted-proxy; otherwise raise --max-conns-per-ip or --people-per-address"
)

var (
	errDraining = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")

	errTooFast         = protocol.RateLimited.Limitf("raise --rate", "you are sending messages too fast; slow down")
	errManyRooms       = protocol.RateLimited.Limitf("for new rooms: "+remedyRates, "too many new rooms from your address; try again in a moment")
	errManyLinks       = protocol.RateLimited.Limitf("for links: "+remedyRates, "too many link codes from your address; try again in a moment")
	errManyErasures    = protocol.RateLimited.Limitf("for erasures: "+remedyRates, "too many deletions from your address; try again in a moment")
	errManyBadLinks    = protocol.RateLimited.Errorf("too many wrong codes from your address; check the code, and try again in 10 seconds")
	errManyTournaments = protocol.RateLimited.Limitf("for tournaments: "+remedyRates, "too many new tournaments from your address; try again in a moment")
	errMuchChat        = protocol.RateLimited.Limitf("for chat: "+remedyRates, "too much chat from your address; try again in a moment")
	errOwnMisses       = protocol.RateLimited.Errorf("you have tried too many wrong room codes; check the code, and try again in 10 seconds")
	errManyMisses      = protocol.RateLimited.Limitf("for room codes: "+remedyRates, "too many wrong room codes from your address; try again in a moment")
	errManyFetches     = protocol.RateLimited.Limitf("for requests: "+remedyRates, "too many requests from your address; try again in a moment")
	errManyConns       = protocol.RateLimited.Limitf(remedyAddressConns, "there are too many connections from your address; close some and try again")
	errFull            = protocol.Unavailable.Limitf("raise --max-conns and the limit on open files, or add a node", "the server is full; try again later")

	errNoHello = protocol.HelloFirst.Limitf("a client must send hello as soon as it has connected", "no hello within 10 seconds")

	// Only the log hears of these two, since the client is hung up on.
	errManyTCPConns  = protocol.RateLimited.Limitf("for TCP: "+remedyAddressConns, "too many TCP connections from one address")
	errNoDescriptors = protocol.Unavailable.Limitf("raise the limit on open files (ulimit -n)", "too many TCP connections")
)

// refused takes note of a refusal, of a message or of an HTTP request.
func (h *Hub) refused(refusal *protocol.Error) {
	h.metrics.refused(refusal.Code)
	h.warnOfLimit(refusal, netip.Prefix{})
}

// warnOfLimit tells the operator of the first refusal by each limit, which its remedy
// stands for. It ignores other errors. The address is zero where it is not known.
func (h *Hub) warnOfLimit(err error, from netip.Prefix) {
	refusal := protocol.Refusal(err)
	if refusal.Remedy == "" {
		return
	}
	line := h.once.Warn(refusal.Remedy)
	if from.IsValid() {
		line = line.Stringer("address", from)
	}
	line.Str("refusal", refusal.Message).Str("remedy", refusal.Remedy).Msg("a limit refused someone")
}

// statuses has the codes for which 400 would not be right.
var statuses = map[protocol.Code]int{
	protocol.BadAuth:      http.StatusUnauthorized,
	protocol.Forbidden:    http.StatusForbidden,
	protocol.NotFound:     http.StatusNotFound,
	protocol.RoomNotFound: http.StatusNotFound,
	protocol.UnknownGame:  http.StatusNotFound,
	protocol.RateLimited:  http.StatusTooManyRequests,
	protocol.Unavailable:  http.StatusServiceUnavailable,
}

func (h *Hub) writeError(w http.ResponseWriter, r *http.Request, err error) {
	refusal := protocol.Refusal(err)
	h.refused(refusal)
	if refusal.Code == protocol.RateLimited || refusal.Code == protocol.Unavailable {
		w.Header().Set("Retry-After", "1")
		if r.Pattern == "/" && strings.Contains(r.Header.Get("Accept"), "text/html") {
			h.site.ServeRefusal(w, statuses[refusal.Code], refusal.Message)
			return
		}
	}
	if refusal.Code == protocol.BadAuth {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(statuses[refusal.Code], http.StatusBadRequest))
	_, _ = w.Write(protocol.Encode(refusal))
}
