package hub

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/rollcall"
)

const minAdminToken = 16

var (
	errNoAdmin      = protocol.NotFound.Errorf("this server has no admin API; --admin-token turns it on")
	errNoAdminToken = protocol.BadAuth.Errorf("send the admin token in the header Authorization, after the word Bearer")
	errAdminToken   = protocol.BadAuth.Errorf("that is not this server's admin token")
)

// admin is for those who run the server. Each route under /admin is a method of Hub first.
type admin struct {
	// digest is of the token, so that a comparison does not tell its length. It is nil if there is none.
	digest   *[sha256.Size]byte
	pageSize int
	bans     bans.List
	roll     rollcall.Roll[rollQuestion, rollAnswer]
}

func (h *Hub) adminRoutes() map[string]handler {
	return map[string]handler{
		"POST /admin/rooms":             h.serveArrangement,
		"GET /admin/rooms":              serveList("rooms", h.Rooms),
		"GET /admin/players":            serveList("players", h.Players),
		"GET /admin/bans":               serveList("bans", h.Bans),
		"PUT /admin/bans/{who...}":      h.serveBan,
		"DELETE /admin/bans/{who...}":   serveAction(h.Pardon, "who"),
		"DELETE /admin/rooms/{room}":    serveAction(h.CloseRoom, "room"),
		"DELETE /admin/players/{id...}": serveAction(h.Erase, "id"),
		// The mux would redirect each of these to its tree, out of the mount.
		"/admin/players": serveNotFound,
		"/admin/bans":    serveNotFound,
		"/admin":         serveNotFound,
		"/admin/":        serveNotFound,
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
			if errors.Is(err, errAdminToken) {
				h.refusals.Warn().Stringer("address", h.trust.client(r)).Msg("refused a wrong admin token")
			}
			return h.rateLimited(func(http.ResponseWriter, *http.Request) error { return err })(w, r)
		}
		return serve(w, r)
	}
}

func (a *admin) check(r *http.Request) error {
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

// startAdmin is for every node, since another may have the token.
func (h *Hub) startAdmin() {
	a := &h.admin
	a.pageSize = adminPage
	a.bans.Store, a.bans.OnChange = h.store, h.closeBanned
	a.roll.Store, a.roll.Answer = h.store, h.answerRoll
	readBans := h.logged("read the bans", a.bans.Refresh)
	readBans()
	h.every(time.Second, readBans)
	h.every(lobbyTick, h.logged("answer another node", a.roll.Listen))
}

// CloseRoom sends everyone out of a room on every node, for good. A match that is running gets
// no result. The code may be written as people type it.
func (h *Hub) CloseRoom(code string) error {
	code, err := protocol.ParseRoomCode(code)
	if err != nil {
		return err
	}
	return h.administer("closed a room", func() error { return h.house.CloseRoom(code) }, "room", code)
}

// Erase takes a player out of their rooms and deletes their data, as they can themselves. It neither makes nor ends a ban.
func (h *Hub) Erase(player string) error {
	player = strings.TrimSpace(player)
	return h.administer("erased a player", func() error {
		if err := h.checkID(player); err != nil {
			return err
		}
		return h.erase(player)
	}, "player", player)
}

// checkID refuses what cannot be a player's id on this server, such as a name. A player whom the
// store knows passes too, since they may have come by a log-in that the server no longer has.
func (h *Hub) checkID(id string) error {
	if h.accounts.mayGiveID(id) {
		return nil
	}
	if validPlayerID.MatchString(id) {
		_, err := h.players.Player(id)
		if err == nil || protocol.Refusal(err).Code != protocol.NotFound {
			return err
		}
	}
	return protocol.BadRequest.Errorf("%.100q is not the id of a player on this server; "+
		"an id is in the list of players, and in the address of a player's page", id)
}

// administer makes a change while the store is open, and logs it with these keys and values.
func (h *Hub) administer(did string, change func() error, fields ...any) error {
	if !h.gate.enter() {
		return errDraining
	}
	defer h.gate.leave()
	err := change()
	if err == nil {
		h.log.Info().Fields(fields).Msg("an admin " + did)
	}
	return err
}

// serveAction does something to what the path names.
func serveAction(act func(string) error, wildcard string) handler {
	return func(w http.ResponseWriter, r *http.Request) error { return noContent(w, act(r.PathValue(wildcard))) }
}
