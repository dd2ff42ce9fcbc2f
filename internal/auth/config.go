package auth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/protocol"
)

const minJWTSecret = 32

// Config says how a site's members log in. Any part may be missing. hub.Config documents each field.
type Config struct {
	Identify     func(*http.Request) (protocol.Player, error)
	Authenticate func(ctx context.Context, auth string) (protocol.Player, error)
	JWT          JWT
	// NoGuests is asked at each hello and request, since the owner can change it. It must be cheap. Nil allows guests.
	NoGuests func() bool
	LoginURL string
	// HasOwner is true with an admin token, whose holder can give members their keys.
	HasOwner bool
	Log      zerolog.Logger
}

// JWT says which tokens to believe.
type JWT struct {
	Secret, KeysURL, Issuer, Audience string
}

// Check names the field that keeps a log-in from working, and says why.
func (c Config) Check() (field string, err error) {
	if c.JWT.Secret != "" && len(c.JWT.trimmed().Secret) < minJWTSecret {
		return "JWT.Secret", fmt.Errorf("it is too short to be safe; it needs %d bytes or more, as from openssl rand -hex 32", minJWTSecret)
	}
	if field, err := c.JWT.trimmed().check(); err != nil {
		return field, err
	}
	hasJWT := c.JWT.trimmed() != JWT{}
	hasLogIn := hasJWT || c.Identify != nil || c.Authenticate != nil
	loginURL := strings.TrimSpace(c.LoginURL)
	switch {
	case hasJWT && c.Authenticate != nil:
		return "Authenticate", errors.New("it stands in place of JWT; give only one of them")
	case !hasLogIn && !c.HasOwner && c.membersOnly():
		return "NoGuests", errors.New("nobody could log in; give an admin token, with which to add members, or a secret or a key set for JWTs")
	case loginURL != "" && !hasLogIn:
		return "LoginURL", errors.New("nobody could log in; give a secret or a key set for JWTs too")
	case loginURL != "" && !isWebAddress(loginURL) && !strings.HasPrefix(loginURL, "/"):
		return "LoginURL", errors.New("it must start with https://, http:// or /")
	}
	return "", nil
}

func (c Config) membersOnly() bool { return c.NoGuests != nil && c.NoGuests() }

func (j JWT) trimmed() JWT {
	return JWT{strings.TrimSpace(j.Secret), strings.TrimSpace(j.KeysURL), strings.TrimSpace(j.Issuer), strings.TrimSpace(j.Audience)}
}

func (j JWT) check() (field string, err error) {
	switch {
	case j.KeysURL != "" && !isWebAddress(j.KeysURL):
		return "JWT.KeysURL", errors.New("it must start with https:// or http://")
	case j.KeysURL != "" && j.Issuer == "" && j.Audience == "":
		return "JWT.Audience", errors.New("a key set may sign for other applications too, so it needs an audience, or else an issuer")
	case j.Secret == "" && j.KeysURL == "" && j != JWT{}:
		return "JWT.Secret", errors.New("an issuer or an audience is no use without a secret or a key set")
	}
	return "", nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}
