// Package jwts checks the JSON Web Tokens of a site's own log-in.
package jwts

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/parlor/parlor/internal/protocol"
)

// skew is how far the issuer's clock may be ahead, so that a token is good as soon as it is made.
const skew = 10 * time.Second

// JWT says which tokens to believe.
type JWT struct {
	// Secret, if given, checks HS256.
	Secret string
	// Keys, if given, check RS256 and ES256.
	Keys             *Keys
	Issuer, Audience string
}

// Check gives a token's claims sub and name, which may be empty. Its error is for the client, and has nothing of the token.
func (j JWT) Check(ctx context.Context, text string) (sub, name string, err error) {
	token, err := j.parse(text)
	keyless := errors.Is(err, jwt.ErrTokenUnverifiable)
	if (keyless || errors.Is(err, jwt.ErrTokenSignatureInvalid)) && j.Keys.serve(token) {
		if j.Keys.refresh(ctx) != nil && keyless {
			return "", "", protocol.Unavailable.Errorf("the server cannot get the keys of the site's log-in just now; try again in a moment")
		}
		token, err = j.parse(text)
	}
	if err != nil {
		return "", "", j.refusal(token, err)
	}
	claims := token.Claims.(jwt.MapClaims)
	if expiry, _ := claims.GetExpirationTime(); !time.Now().Before(expiry.Time) { // skew is not for this
		return "", "", j.refusal(token, jwt.ErrTokenExpired)
	}
	sub, _ = claims["sub"].(string)
	if number, ok := claims["sub"].(json.Number); ok { // against the standard, but many a site gives its table's key as it is
		sub = number.String()
	}
	name, _ = claims["name"].(string)
	return sub, name, nil
}

func (j JWT) parse(text string) (*jwt.Token, error) {
	options := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(skew), jwt.WithJSONNumber(), jwt.WithIssuer(j.Issuer)}
	if j.Audience != "" {
		options = append(options, jwt.WithAudience(j.Audience))
	}
	return jwt.Parse(text, j.key, options...)
}

var errAlgorithm = errors.New("no key is for that algorithm")

// key goes by the algorithm, so that a public key is never taken for a secret.
func (j JWT) key(token *jwt.Token) (any, error) {
	switch {
	case token.Method == jwt.SigningMethodHS256 && j.Secret != "":
		// A secret from a file often ends with a newline, which the site may or may not sign with.
		return jwt.VerificationKeySet{Keys: []jwt.VerificationKey{[]byte(strings.TrimSpace(j.Secret)), []byte(j.Secret)}}, nil
	case j.Keys.serve(token):
		return j.Keys.find(token)
	}
	return nil, errAlgorithm
}

func (j JWT) refusal(token *jwt.Token, err error) error {
	why := "has a claim of the wrong type"
	switch is := func(kind error) bool { return errors.Is(err, kind) }; {
	case is(jwt.ErrTokenMalformed):
		why = "is not a JWT"
	case is(errAlgorithm) || token.Method == nil:
		why = "is signed with an algorithm that this server does not take"
	case is(jwt.ErrTokenUnverifiable):
		why = "is signed with a key that is not in the site's key set"
	case is(jwt.ErrTokenSignatureInvalid):
		why = "has a wrong signature"
	case is(jwt.ErrTokenExpired):
		why = "has expired"
	case is(jwt.ErrTokenNotValidYet):
		why = "is not valid yet, by its claim nbf"
	case is(jwt.ErrTokenInvalidIssuer):
		why = "is from another issuer, by its claim iss"
	case is(jwt.ErrTokenInvalidAudience):
		why = "is for another audience, by its claim aud"
	case is(jwt.ErrTokenRequiredClaimMissing):
		why = "needs the claim exp, and iss and aud where this server checks them"
	}
	return protocol.BadAuth.Errorf("the token %s", why)
}
