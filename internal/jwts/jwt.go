// Package jwts checks the JSON Web Tokens of a site's own log-in.
package jwts

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/parlor/parlor/internal/protocol"
)

// skew is how far the issuer's clock may be ahead, so that a token is good as soon as it is made.
const skew = 10 * time.Second

// emailAddress finds an address anywhere in a name, as in "Ada <ada@example.com>".
var emailAddress = regexp.MustCompile(`[^\s@]@[^\s@]+\.[^\s@]`)

var (
	errAlgorithm  = errors.New("no key is for that algorithm")
	errUnknownKey = errors.New("the key is not in the set")
)

// JWT says which tokens to believe.
type JWT struct {
	// Secret, if given, checks the HS algorithms.
	Secret string
	// Keys, if given, check the RS, PS and ES algorithms, and EdDSA.
	Keys *Keys
	// Issuer, if given, must be a token's iss.
	Issuer string
	// Audience must be among a token's aud. Without it, a token must have no aud.
	Audience string
}

// Check gives a token's claims sub and name, which may be empty. A name is public, so an e-mail
// address counts as none. The error is for the client, and repeats none of the token's text.
func (j JWT) Check(ctx context.Context, text string) (sub, name string, err error) {
	token, err := j.parse(text)
	keyless := errors.Is(err, errUnknownKey)
	if (keyless || errors.Is(err, jwt.ErrTokenSignatureInvalid)) && j.usesKeys(token) {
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
	if j.Audience == "" && claims["aud"] != nil {
		return "", "", protocol.BadAuth.Englishf("the token names an audience in its claim aud, and this server has none; --jwt-audience sets it")
	}
	sub, _ = claims["sub"].(string)
	if number, ok := claims["sub"].(json.Number); ok { // against the standard, but many a site gives its table's key as it is
		sub = number.String()
	}
	name, _ = claims["name"].(string)
	if emailAddress.MatchString(name) {
		name = ""
	}
	return sub, name, nil
}

func (j JWT) parse(text string) (*jwt.Token, error) {
	options := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(skew), jwt.WithJSONNumber(), jwt.WithIssuer(j.Issuer)}
	if j.Audience != "" {
		options = append(options, jwt.WithAudience(j.Audience))
	}
	return jwt.Parse(text, j.key, options...)
}

func isHMAC(token *jwt.Token) bool {
	_, ok := token.Method.(*jwt.SigningMethodHMAC)
	return ok
}

func (j JWT) usesKeys(token *jwt.Token) bool {
	return j.Keys != nil && !isHMAC(token) && token.Method != jwt.SigningMethodNone
}

// key goes by the algorithm, so that a public key is never taken for a secret.
func (j JWT) key(token *jwt.Token) (any, error) {
	switch {
	case isHMAC(token) && j.Secret != "":
		return []byte(j.Secret), nil
	case j.usesKeys(token):
		return j.Keys.find(token)
	}
	return nil, errAlgorithm
}

func (j JWT) refusal(token *jwt.Token, err error) error {
	why := "has a claim of the wrong type"
	is := func(kind error) bool { return errors.Is(err, kind) }
	switch {
	case is(jwt.ErrTokenMalformed):
		why = "is not a JWT"
	case token.Method == nil || token.Method == jwt.SigningMethodNone:
		why = "needs one of the algorithms HS, RS, PS or ES with 256, 384 or 512 bits, or EdDSA"
	case is(errAlgorithm) && isHMAC(token):
		why = "has the algorithm " + token.Method.Alg() + ", which this server would need --jwt-secret to check"
	case is(errAlgorithm):
		why = "has the algorithm " + token.Method.Alg() + ", which this server would need --jwks-url to check"
	case is(errUnknownKey):
		why = "is signed with a key that is not in the site's key set, or is not for " + token.Method.Alg()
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
	return protocol.BadAuth.Englishf("the token %s", why)
}
