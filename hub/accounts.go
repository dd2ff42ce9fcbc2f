package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/jwts"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/timing"
	"github.com/parlor/parlor/internal/web"
)

const minJWTSecret = 32

// authWithin is less than a client waits for its welcome.
var authWithin = timing.Settable("auth", 4*time.Second)

var errLogIn = protocol.BadAuth.Errorf("log in to this site first")

// accounts is how a site's own players are known. Any part may be missing.
type accounts struct {
	identify func(*http.Request) (Player, error)
	// check gives errors that a client may be shown.
	check    func(ctx context.Context, auth string) (Player, error)
	keys     *jwts.Keys
	noGuests bool
	// byJWT and byProgram say where the ids of those who log in come from.
	byJWT, byProgram bool
}

func (h *Hub) configureAccounts(cfg Config) error {
	a := &h.accounts
	*a = accounts{identify: cfg.Identify, noGuests: cfg.NoGuests || cfg.Identify != nil}
	a.byJWT = cfg.JWT != JWT{}
	a.byProgram = cfg.Identify != nil || cfg.Authenticate != nil
	if cfg.Authenticate != nil {
		a.check = h.guarded(cfg.Authenticate)
	}
	if err := a.configureJWT(cfg.JWT); err != nil {
		return err
	}
	loginURL := strings.TrimSpace(cfg.LoginURL)
	errNoLogIn := errors.New("nobody could log in; give a secret or a key set for JWTs too")
	switch none := a.check == nil && a.identify == nil; {
	case none && cfg.NoGuests:
		return &ConfigError{"NoGuests", errNoLogIn}
	case none && loginURL != "":
		return &ConfigError{"LoginURL", errNoLogIn}
	case loginURL != "" && !isWebAddress(loginURL) && !strings.HasPrefix(loginURL, "/"):
		return &ConfigError{"LoginURL", errors.New("it must start with https://, http:// or /")}
	case !none:
		h.site.Login = &web.Login{URL: loginURL, ByAuth: a.check != nil, ByCookie: a.identify != nil, Guests: !a.noGuests}
	}
	return nil
}

func (a *accounts) configureJWT(cfg JWT) error {
	keysURL := strings.TrimSpace(cfg.KeysURL)
	switch {
	case cfg == JWT{}:
		return nil
	case a.check != nil:
		return &ConfigError{"Authenticate", errors.New("it stands in place of JWT; give only one of them")}
	case cfg.Secret != "" && len(strings.TrimSpace(cfg.Secret)) < minJWTSecret:
		return &ConfigError{"JWT.Secret", fmt.Errorf("it is too short to be safe; it needs %d bytes or more, as from openssl rand -hex 32", minJWTSecret)}
	case keysURL != "" && !isWebAddress(keysURL):
		return &ConfigError{"JWT.KeysURL", errors.New("it must start with https:// or http://")}
	case keysURL != "" && strings.TrimSpace(cfg.Issuer+cfg.Audience) == "":
		return &ConfigError{"JWT.Audience", errors.New("a key set may sign for other applications too, so it needs an audience or an issuer")}
	case keysURL != "":
		a.keys = jwts.NewKeys(keysURL)
	case cfg.Secret == "":
		return &ConfigError{"JWT.Secret", errors.New("an issuer or an audience is no use without a secret or a key set")}
	}
	tokens := jwts.JWT{Secret: strings.TrimSpace(cfg.Secret), Keys: a.keys, Issuer: strings.TrimSpace(cfg.Issuer), Audience: strings.TrimSpace(cfg.Audience)}
	a.check = func(ctx context.Context, auth string) (Player, error) {
		sub, name, err := tokens.Check(ctx, auth)
		if err == nil && (sub == "" || !validPlayerID.MatchString("u:"+sub)) {
			err = protocol.BadAuth.Errorf("the token needs the claim sub, of 1 to 255 characters with no space or control character")
		}
		return Player{ID: "u:" + sub, Name: name}, err
	}
	return nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

// fetchKeys runs beside the node, which starts even if the site's key server is down.
func (h *Hub) fetchKeys() {
	if h.accounts.keys == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	h.running.Go(func() { <-h.stop; cancel() })
	h.running.Go(func() {
		h.accounts.keys.Run(ctx, func(err error) { h.log.Error().Err(err).Msg("cannot fetch the key set for JWTs, or use all of it") })
	})
}

// guarded keeps a site's errors from its clients, and its panics from the node.
func (h *Hub) guarded(check func(context.Context, string) (Player, error)) func(context.Context, string) (Player, error) {
	errDown := protocol.Unavailable.Errorf("the site's log-in does not answer just now; try again in a moment")
	return func(ctx context.Context, auth string) (who Player, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				h.refusals.Error().Type("panic", cause).Bytes(zerolog.ErrorStackFieldName, debug.Stack()).Msg("Config.Authenticate panicked")
				err = errDown
			}
		}()
		switch who, err = check(ctx, auth); {
		case err != nil && ctx.Err() != nil:
			return who, errDown
		case err != nil || !h.allowsID(who, "Config.Authenticate"):
			return who, protocol.BadAuth.Errorf("the site does not know that auth; log in again")
		}
		return who, nil
	}
}

func (h *Hub) allowsID(who Player, source string) bool {
	valid := validPlayerID.MatchString(who.ID)
	if !valid {
		h.refusals.Error().Str("player", clip(who.ID)).Msg(source + " gave an id that Player.ID does not allow")
	}
	return valid
}

// identified gives the player whom Config.Identify finds in a request, or one with no id.
func (h *Hub) identified(r *http.Request) protocol.Player {
	if h.accounts.identify != nil {
		if who, err := h.accounts.identify(r); err == nil && h.allowsID(who, "Config.Identify") {
			return protocol.Player{ID: who.ID, Name: protocol.FitName(who.Name)}
		}
	}
	return protocol.Player{}
}

// authenticated gives the player whose auth this is.
func (h *Hub) authenticated(ctx context.Context, auth string) (protocol.Player, error) {
	if h.accounts.check == nil {
		return protocol.Player{}, protocol.BadAuth.Errorf("this server takes no auth; say hello without it")
	}
	if auth = strings.TrimSpace(auth); auth == "" {
		return protocol.Player{}, errLogIn
	}
	ctx, cancel := context.WithTimeout(ctx, authWithin)
	defer cancel()
	who, err := h.accounts.check(ctx, auth)
	return protocol.Player{ID: who.ID, Name: protocol.FitName(who.Name)}, err
}

// identify refuses a connection for which Config.Identify is the only way in, and finds nobody.
func (s *session) identify(r *http.Request) error {
	a := &s.hub.accounts
	if s.player = s.hub.identified(r); s.player.ID == "" && a.identify != nil && a.check == nil {
		return protocol.Forbidden.Errorf("%v", errLogIn)
	}
	return nil
}

// account gives the site's player who says this hello, or one with no id for a guest.
func (s *session) account(auth *string) (protocol.Player, error) {
	switch a := &s.hub.accounts; {
	case auth != nil && (a.check != nil || s.player.ID == ""):
		if !s.address.requests.Allow() {
			return protocol.Player{}, errManyFetches
		}
		return s.hub.authenticated(s.open, *auth)
	case s.player.ID == "" && a.noGuests:
		return s.player, errLogIn
	}
	return s.player, nil
}

// playerOf is account for a route under /api/me. A guest's token and an auth come in the same header.
func (h *Hub) playerOf(r *http.Request) (id string, err error) {
	a, given := &h.accounts, credentials(r)
	if given != "" && a.check != nil {
		who, err := h.authenticated(r.Context(), given)
		if err == nil || a.noGuests || !validToken.MatchString(given) || protocol.Refusal(err).Code != protocol.BadAuth {
			return who.ID, err
		}
	}
	if !a.noGuests {
		token, err := bearer(r)
		return playerID(token), err
	}
	if who := h.identified(r); who.ID != "" {
		return who.ID, nil
	}
	return "", errLogIn
}

var guestID = regexp.MustCompile(`^p[0-9a-f]{20}$`)

// mayGiveID reports whether a hello could be welcomed with this id. A guest's counts on every server, which may once have had guests.
func (a *accounts) mayGiveID(id string) bool {
	return validPlayerID.MatchString(id) && (a.byProgram || guestID.MatchString(id) || a.byJWT && strings.HasPrefix(id, "u:"))
}

// forMembers is for a route that lists people, rooms or results. Where there are no guests, it needs a log-in or the admin token.
func (h *Hub) forMembers(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !h.accounts.noGuests {
			return serve(w, r)
		}
		w.Header().Set("Cache-Control", "no-store")
		if h.admin.check(r) != nil {
			if _, err := h.playerOf(r); err != nil {
				return err
			}
		}
		return serve(w, r)
	}
}
