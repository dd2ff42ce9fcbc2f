package jwts

import (
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"
)

var errNoKeys = errors.New(`it has no keys; a key set is JSON such as {"keys": [...]}`)

// keySet has the keys of a site that can check a signature.
type keySet []jwkset.JWK

// download gives the keys at a key set's address. Its error leaves the address out, which may hold a secret.
func download(ctx context.Context, address string) (keys []json.RawMessage, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchWithin)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	request.Close = true
	response, err := new(http.Client).Do(request)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return nil, withURL.Err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("its server answers %s", response.Status)
	}
	var body struct{ Keys []json.RawMessage }
	err = json.NewDecoder(http.MaxBytesReader(nil, response.Body, maxSetBytes)).Decode(&body)
	return body.Keys, err
}

// parseKeys reads each key by itself, so that a faulty key spoils no other. The error names the keys left out.
func parseKeys(keys []json.RawMessage) (set keySet, faults error) {
	for i, text := range keys {
		var fields struct {
			jwkset.JWKMarshal
			// A key's certificates are not needed, and Go refuses some that providers publish. This field hides them.
			X5C any `json:"x5c"`
		}
		var key jwkset.JWK
		err := json.Unmarshal(text, &fields)
		if err == nil {
			key, err = jwkset.NewJWKFromMarshal(fields.JWKMarshal, jwkset.JWKMarshalOptions{}, jwkset.JWKValidateOptions{SkipAll: true})
		}
		switch {
		case fields.USE != "" && fields.USE != jwkset.UseSig:
		case err != nil:
			faults = errors.Join(faults, fmt.Errorf("keys[%d] is left out: %w", i, err))
		default:
			set = append(set, key)
		}
	}
	return set, faults
}

// candidates gives the keys that may have signed a token.
func (s keySet) candidates(token *jwt.Token) (keys []jwt.VerificationKey) {
	id, named := token.Header["kid"]
	for _, key := range s {
		stated := key.Marshal()
		idFits := !named || id == stated.KID
		algorithmFits := stated.ALG == "" || stated.ALG.String() == token.Method.Alg()
		if idFits && algorithmFits && suits(key.Key(), token.Method) {
			keys = append(keys, key.Key())
		}
	}
	return keys
}

// suits reports whether a public key is of the kind that an algorithm is defined for.
func suits(key any, method jwt.SigningMethod) (ok bool) {
	switch method := method.(type) {
	case *jwt.SigningMethodRSA, *jwt.SigningMethodRSAPSS:
		_, ok = key.(*rsa.PublicKey)
	case *jwt.SigningMethodEd25519:
		_, ok = key.(ed25519.PublicKey)
	case *jwt.SigningMethodECDSA:
		point, onCurve := key.(*ecdsa.PublicKey)
		ok = onCurve && point.Params().BitSize == method.CurveBits
	}
	return ok
}
