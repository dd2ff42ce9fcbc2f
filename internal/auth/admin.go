package auth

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
	errNoAdmin      = protocol.NotFound.Englishf("this server has no admin API; --admin-token turns it on")
	errNoAdminToken = protocol.BadAuth.Englishf("send the admin token in the header Authorization, after the word Bearer")
)

// ErrWrongAdminToken refuses a request that bears some other token.
var ErrWrongAdminToken = protocol.BadAuth.Englishf("that is not this server's admin token")

// AdminToken knows the admin's requests. Its zero value is for a server with no admin API.
type AdminToken struct {
	// digest stands for the token, so that a comparison does not tell the token's length.
	digest *[sha256.Size]byte
}

// NewAdminToken takes the token as the operator gave it, which may be empty.
func NewAdminToken(given string) (AdminToken, error) {
	token := strings.TrimSpace(given)
	switch {
	case given == "":
		return AdminToken{}, nil
	case len(token) < minAdminToken:
		return AdminToken{}, fmt.Errorf("it is too short to be safe; give it at least %d characters, as from: openssl rand -hex 16", minAdminToken)
	case strings.ContainsFunc(token, unicode.IsControl):
		return AdminToken{}, errors.New("it has a line break or another control character, which no header can carry")
	}
	return AdminToken{new(sha256.Sum256([]byte(token)))}, nil
}

// Check refuses a request that does not bear the token.
func (t AdminToken) Check(r *http.Request) error {
	given := bearer(r)
	digest := sha256.Sum256([]byte(given))
	switch {
	case t.digest == nil:
		return errNoAdmin
	case given == "":
		return errNoAdminToken
	case subtle.ConstantTimeCompare(digest[:], t.digest[:]) != 1:
		return ErrWrongAdminToken
	}
	return nil
}
