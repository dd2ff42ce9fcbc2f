package hub

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/protocol"
)

const minAdminToken = 16

var (
	errNoAdmin      = protocol.NotFound.Errorf("this server has no admin API; --admin-token turns it on")
	errNoAdminToken = protocol.BadAuth.Errorf("send the admin token in the header Authorization, after the word Bearer")
	errAdminToken   = protocol.BadAuth.Errorf("that is not this server's admin token")
)

// admin guards the routes under /admin.
type admin struct {
	// digest is of the token, so that a comparison does not tell its length. It is nil if there is none.
	digest *[sha256.Size]byte
}

func (h *Hub) adminRoutes() map[string]handler {
	return map[string]handler{
		"POST /admin/rooms": h.serveArrangement,
		"/admin":            serveNotFound,
		"/admin/":           serveNotFound,
	}
}

func (h *Hub) configureAdmin(cfg Config) error {
	switch token := strings.TrimSpace(cfg.AdminToken); {
	case cfg.AdminToken == "":
	case len(token) < minAdminToken:
		return &ConfigError{"AdminToken", fmt.Errorf("it is too short to be safe; give it at least %d characters, as from: openssl rand -hex 16", minAdminToken)}
	case strings.ContainsFunc(token, unicode.IsControl):
		return &ConfigError{"AdminToken", errors.New("it has a line break or another control character, which no header can carry")}
	default:
		h.admin.digest = new(sha256.Sum256([]byte(token)))
	}
	return nil
}

// asAdmin is for a route under /admin. Only the requests that it refuses count against their address.
func (h *Hub) asAdmin(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "no-store")
		if err := h.admin.check(r); err != nil {
			return h.rateLimited(func(http.ResponseWriter, *http.Request) error { return err })(w, r)
		}
		return serve(w, r)
	}
}

func (a admin) check(r *http.Request) error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	switch digest := sha256.Sum256([]byte(strings.TrimSpace(token))); {
	case a.digest == nil:
		return errNoAdmin
	case !strings.EqualFold(scheme, "Bearer"):
		return errNoAdminToken
	case subtle.ConstantTimeCompare(digest[:], a.digest[:]) != 1:
		return errAdminToken
	}
	return nil
}

func (h *Hub) startAdmin() {}
