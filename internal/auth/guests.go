package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

var (
	guestToken = regexp.MustCompile(`^[A-Z2-7]{26,64}$`) // as rand.Text makes them
	guestID    = regexp.MustCompile(`^p[0-9a-f]{20}$`)
)

var errNoToken = protocol.BadAuth.Englishf("send the player's token in the header Authorization, after the word Bearer")

// NewToken makes a new guest.
func NewToken() string { return rand.Text() }

// IsToken reports whether a server could have given out this token.
func IsToken(token string) bool { return guestToken.MatchString(token) }

// IsGuestID reports whether an id has the form of a guest's, as a member's on the owner's list does too.
func IsGuestID(id string) bool { return guestID.MatchString(id) }

// GuestID gives the id of the guest who has this token.
func GuestID(token string) string {
	sum := sha256.Sum256([]byte(token))
	return "p" + hex.EncodeToString(sum[:10])
}

// GuestToken gives the guest's token that a request bears.
func GuestToken(r *http.Request) (string, error) {
	token := bearer(r)
	if !IsToken(token) {
		return "", errNoToken
	}
	return token, nil
}

// bearer gives what follows the word Bearer in a request's Authorization, if anything.
func bearer(r *http.Request) string {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(given)
}
