package auth

import (
	"context"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/jwts"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/timing"
)

// authWithin is less than a client waits for its welcome.
var authWithin = timing.Settable("auth", 4*time.Second)

var (
	errLogIn     = protocol.BadAuth.Errorf("log in to this site first")
	errLogInDown = protocol.Unavailable.Errorf("the site's log-in does not answer just now; try again in a moment")
)

// Accounts knows a site's members. It is safe for concurrent use.
type Accounts struct {
	cfg Config
	log zerolog.Logger // sampled
	// tokens is nil on a site without JWTs.
	tokens  *jwts.JWT
	members *members.List
}

// New takes a Config that has passed its Check. The caller must also run [Accounts.FetchKeys], and call [Accounts.UseMembers].
func New(cfg Config) *Accounts {
	a := &Accounts{cfg: cfg, log: logs.Sampled(cfg.Log)}
	if jwt := cfg.JWT.trimmed(); jwt != (JWT{}) {
		a.tokens = &jwts.JWT{Secret: jwt.Secret, Issuer: jwt.Issuer, Audience: jwt.Audience}
		if jwt.KeysURL != "" {
			a.tokens.Keys = jwts.NewKeys(jwt.KeysURL)
		}
	}
	return a
}

// FetchKeys keeps the key set for JWTs up to date until ctx ends. It runs beside the node, which starts even if the site's key server is down.
func (a *Accounts) FetchKeys(ctx context.Context) {
	if a.tokens != nil && a.tokens.Keys != nil {
		a.tokens.Keys.Run(ctx, func(err error) { a.log.Error().Err(err).Msg("cannot fetch the key set for JWTs, or use all of it") })
	}
}

// HasGuests reports whether someone may play without logging in just now.
func (a *Accounts) HasGuests() bool { return !a.cfg.membersOnly() && !a.TakesCookie() }

// TakesAuth reports whether a member can log in with an auth from the site. Every server takes a member's key.
func (a *Accounts) TakesAuth() bool { return a.tokens != nil || a.cfg.Authenticate != nil }

// TakesCookie reports whether the site finds its members in their requests.
func (a *Accounts) TakesCookie() bool { return a.cfg.Identify != nil }

// MayGiveID reports whether a hello could be welcomed with this id. A guest's id counts on every server, which may once have had guests.
func (a *Accounts) MayGiveID(id string) bool {
	switch {
	case !protocol.PlayerID.MatchString(id):
		return false
	case a.cfg.Identify != nil || a.cfg.Authenticate != nil:
		return true
	}
	return guestID.MatchString(id) || a.tokens != nil && strings.HasPrefix(id, "u:")
}

// OfHandshake gives the member who opens a connection, or a player with no id. It refuses a stranger whose hello could not log in either.
func (a *Accounts) OfHandshake(r *http.Request) (protocol.Player, error) {
	member := a.identify(r)
	if member.ID == "" && a.TakesCookie() && !a.TakesAuth() && !a.HasMembers() {
		return member, protocol.Forbidden.Errorf("log in to this site first")
	}
	return member, nil
}

// OfHello gives the member who says a hello, or a log-in with no id for a guest. The member known is what OfHandshake gave.
func (a *Accounts) OfHello(ctx context.Context, known protocol.Player, auth *string, from *limits.Address) (LogIn, error) {
	switch {
	case auth != nil && (a.TakesAuth() || known.ID == "" || isKey(*auth)):
		return a.logIn(ctx, *auth, from, from.AllowRequest)
	case known.ID == "" && !a.HasGuests():
		return LogIn{}, errLogIn
	}
	return LogIn{Player: known}, nil
}

// identify gives the member whom the site finds in a request, or a player with no id.
func (a *Accounts) identify(r *http.Request) protocol.Player {
	if !a.TakesCookie() {
		return protocol.Player{}
	}
	member, err := a.cfg.Identify(r)
	if err != nil || !a.allowsID(member.ID, "Config.Identify") {
		return protocol.Player{}
	}
	return protocol.Player{ID: member.ID, Name: protocol.FitName(member.Name)}
}

// logIn gives the member whose key or auth this is. It asks the site only if mayAskSite allows that.
func (a *Accounts) logIn(ctx context.Context, auth string, from *limits.Address, mayAskSite func() error) (LogIn, error) {
	auth = strings.TrimSpace(auth)
	if auth == "" {
		return LogIn{}, errLogIn
	}
	key := members.DigestOf(auth)
	if member, found := a.withKey(key); found {
		return member, nil
	}
	// No JWT has the form of a key, but a site's own kind of auth may.
	if a.cfg.Authenticate != nil || a.tokens != nil && key == "" {
		if err := mayAskSite(); err != nil {
			return LogIn{}, err
		}
		member, err := a.authenticate(ctx, auth)
		if key == "" || !protocol.BadAuth.Is(err) {
			return LogIn{Player: member}, err
		}
	}
	return a.withUnknownKey(ctx, key, from)
}

// authenticate gives the member whom the site knows by this auth.
func (a *Accounts) authenticate(ctx context.Context, auth string) (protocol.Player, error) {
	ctx, cancel := context.WithTimeout(ctx, authWithin)
	defer cancel()
	check := a.askSite
	if a.tokens != nil {
		check = a.checkJWT
	}
	member, err := check(ctx, auth)
	return protocol.Player{ID: member.ID, Name: protocol.FitName(member.Name)}, err
}

func (a *Accounts) checkJWT(ctx context.Context, token string) (protocol.Player, error) {
	sub, name, err := a.tokens.Check(ctx, token)
	if err == nil && (sub == "" || !protocol.PlayerID.MatchString("u:"+sub)) {
		err = protocol.BadAuth.Englishf("the token needs the claim sub, of 1 to 255 characters with no space or control character")
	}
	return protocol.Player{ID: "u:" + sub, Name: name}, err
}

// askSite keeps the site's errors from its clients, and its panics from the node.
func (a *Accounts) askSite(ctx context.Context, auth string) (member protocol.Player, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a.log.Error().Type("panic", cause).Bytes(zerolog.ErrorStackFieldName, debug.Stack()).Msg("Config.Authenticate panicked")
			err = errLogInDown
		}
	}()
	member, err = a.cfg.Authenticate(ctx, auth)
	switch {
	case err != nil && ctx.Err() != nil:
		return member, errLogInDown
	case err != nil || !a.allowsID(member.ID, "Config.Authenticate"):
		return member, protocol.BadAuth.Errorf("the site does not know that auth; log in again")
	}
	return member, nil
}

func (a *Accounts) allowsID(id, source string) bool {
	valid := protocol.PlayerID.MatchString(id)
	if !valid {
		a.log.Error().Str("player", logs.Clip(id)).Msg(source + " gave an id that Player.ID does not allow")
	}
	return valid
}
