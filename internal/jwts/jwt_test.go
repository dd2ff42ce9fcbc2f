package jwts

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

const secret = "a secret that is long enough to be safe"

// sign gives a good token, unless the changes spoil it. A nil change leaves a claim out.
func sign(t *testing.T, method jwt.SigningMethod, key any, kid string, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"sub": "ada", "exp": time.Now().Add(time.Hour).Unix(), "iss": "site", "aud": []string{"shop", "games"}}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token := jwt.NewWithClaims(method, claims)
	if kid != "" {
		token.Header["kid"] = kid
	}
	text, err := token.SignedString(key)
	testbed.Must(t, err)
	return text
}

// want checks the sub, or the code and part of the message of the refusal.
func want(t *testing.T, j JWT, token, outcome string) {
	t.Helper()
	got, _, err := j.Check(t.Context(), token)
	if err != nil {
		got = fmt.Sprint(protocol.Refusal(err).Code, ": ", err)
	}
	if code, words, _ := strings.Cut(outcome, ": "); !strings.HasPrefix(got, code) || !strings.Contains(got, words) {
		t.Errorf("got %q, want %q", got, outcome)
	}
}

func TestEachFaultOfATokenIsNamed(t *testing.T) {
	j, now := JWT{Secret: secret, Issuer: "site", Audience: "games"}, time.Now().Unix()
	with := func(changes jwt.MapClaims) string {
		return sign(t, jwt.SigningMethodHS256, []byte(secret), "", changes)
	}
	for token, outcome := range map[string]string{
		with(nil):                              "ada",
		with(jwt.MapClaims{"nbf": now + 5}):    "ada",
		with(jwt.MapClaims{"nbf": now + 3600}): "bad_auth: nbf",
		with(jwt.MapClaims{"exp": now - 1}):    "bad_auth: expired",
		with(jwt.MapClaims{"exp": nil}):        "bad_auth: exp",
		with(jwt.MapClaims{"exp": 0}):          "bad_auth: exp",
		with(jwt.MapClaims{"exp": "soon"}):     "bad_auth: wrong type",
		with(jwt.MapClaims{"iss": "other"}):    "bad_auth: issuer",
		with(jwt.MapClaims{"iss": nil}):        "bad_auth: iss",
		with(jwt.MapClaims{"aud": "shop"}):     "bad_auth: audience",
		with(jwt.MapClaims{"aud": nil}):        "bad_auth: aud",
		"nonsense":                             "bad_auth: not a JWT",
		"e30.e30.":                             "bad_auth: algorithm",

		sign(t, jwt.SigningMethodHS256, []byte("another"), "", nil):               "bad_auth: signature",
		sign(t, jwt.SigningMethodHS512, []byte(secret), "", nil):                  "ada",
		sign(t, jwt.SigningMethodES256, newKey(), "", nil):                        "bad_auth: ES256, which this server would need --jwks-url",
		sign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", nil): "bad_auth: algorithm",
	} {
		want(t, j, token, outcome)
	}
}

func newKey() *ecdsa.PrivateKey {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return key
}

// site serves a key set, which is fetched as often as it is asked for unless a test sets another allowance.
type site struct {
	JWT
	serve   atomic.Pointer[http.HandlerFunc]
	fetches atomic.Int32
	failure atomic.Value
}

func startSite(t *testing.T, serve http.HandlerFunc) *site {
	s := &site{JWT: JWT{Audience: "games"}}
	s.serve.Store(&serve)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.fetches.Add(1)
		(*s.serve.Load())(w, r)
	}))
	s.Keys = NewKeys(server.URL + "?key=hunter2")
	s.Keys.allowance.SetLimit(rate.Inf)
	var running sync.WaitGroup
	running.Go(func() { s.Keys.Run(t.Context(), func(err error) { s.failure.Store(err.Error()) }) })
	t.Cleanup(func() { running.Wait(); server.Close() })
	return s
}

func keySetOf(t *testing.T, keys map[string]crypto.Signer) http.HandlerFunc {
	set := jwkset.NewMemoryStorage()
	for kid, key := range keys {
		jwk, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{Metadata: jwkset.JWKMetadataOptions{KID: kid}})
		testbed.Must(t, err)
		testbed.Must(t, set.KeyWrite(t.Context(), jwk))
	}
	text, err := set.JSONPublic(t.Context())
	testbed.Must(t, err)
	return func(w http.ResponseWriter, _ *http.Request) { w.Write(text) }
}

func TestKeysRotate(t *testing.T) {
	first, err := rsa.GenerateKey(rand.Reader, 2048)
	testbed.Must(t, err)
	s := startSite(t, keySetOf(t, map[string]crypto.Signer{"1": first}))
	old := sign(t, jwt.SigningMethodRS256, first, "1", nil)
	want(t, s.JWT, old, "ada")
	want(t, s.JWT, sign(t, jwt.SigningMethodRS512, first, "1", nil), "ada")
	for _, secret := range [][]byte{x509.MarshalPKCS1PublicKey(&first.PublicKey), {}} {
		want(t, s.JWT, sign(t, jwt.SigningMethodHS256, secret, "1", nil), "bad_auth: algorithm")
	}
	for _, kid := range []string{"2", "2", ""} { // a new name, the same name, and none
		next := newKey()
		s.serve.Store(new(keySetOf(t, map[string]crypto.Signer{kid: next})))
		want(t, s.JWT, sign(t, jwt.SigningMethodES256, next, kid, nil), "ada")
		want(t, s.JWT, old, "bad_auth: key set")
	}
}

func TestUnknownKeysCauseFewFetches(t *testing.T) {
	key := newKey()
	s := startSite(t, keySetOf(t, map[string]crypto.Signer{"1": key}))
	s.Keys.allowance = rate.NewLimiter(0, askedBurst)
	for i := range 100 {
		want(t, s.JWT, sign(t, jwt.SigningMethodES256, key, fmt.Sprint("unknown", i), nil), "bad_auth: key set")
	}
	want(t, s.JWT, sign(t, jwt.SigningMethodES256, key, "1", nil), "ada")
	if n := s.fetches.Load(); n > 1+askedBurst {
		t.Errorf("the keys were fetched %d times", n)
	}
}

func TestKnownKeysOutlastTheirServer(t *testing.T) {
	key := newKey()
	known, unknown := sign(t, jwt.SigningMethodES256, key, "1", nil), sign(t, jwt.SigningMethodES256, key, "2", nil)
	s := startSite(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"issuer": "site"}`) })
	want(t, s.JWT, known, "unavailable")
	s.serve.Store(new(keySetOf(t, map[string]crypto.Signer{"1": key})))
	want(t, s.JWT, known, "ada")
	for cause, broken := range map[string]http.HandlerFunc{
		"404":       http.NotFound,
		"EOF":       func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"too large": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat(" ", maxSetBytes+1)) },
	} {
		s.serve.Store(&broken)
		want(t, s.JWT, unknown, "unavailable")
		want(t, s.JWT, known, "ada")
		if logged := s.failure.Load().(string); !strings.Contains(logged, cause) || strings.Contains(logged, "hunter2") {
			t.Errorf("the failure is %q, want %q and no address", logged, cause)
		}
	}

	ctx, giveUp := context.WithCancel(t.Context())
	s.serve.Store(new(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { giveUp(); <-r.Context().Done() })))
	if _, _, err := s.Check(ctx, unknown); protocol.Refusal(err).Code != protocol.Unavailable {
		t.Errorf("got %v while the server hangs", err)
	}
	want(t, s.JWT, known, "ada")
}

func TestATokenWithAnAudienceNeedsAServerWithThatAudience(t *testing.T) {
	j := JWT{Secret: secret, Issuer: "site"}
	for _, audience := range []any{"shop", []string{"shop", "games"}, "", []string{}} {
		want(t, j, sign(t, jwt.SigningMethodHS256, []byte(secret), "", jwt.MapClaims{"aud": audience}), "bad_auth: --jwt-audience")
	}
	want(t, j, sign(t, jwt.SigningMethodHS256, []byte(secret), "", jwt.MapClaims{"aud": nil}), "ada")
}

func TestAnEmailAddressIsNoName(t *testing.T) {
	j := JWT{Secret: secret, Audience: "games"}
	for claim, want := range map[string]string{
		"ada@example.com": "", " ADA+chess@mail.example.co.uk ": "", "Ada <ada@example.com>": "", "zoë@exämple.de": "",
		"a.name.that.is.cut.before.its.end@example.com": "",
		"@ada": "@ada", "Ada @ St. Mary's": "Ada @ St. Mary's", "M@x": "M@x",
	} {
		_, name, err := j.Check(t.Context(), sign(t, jwt.SigningMethodHS256, []byte(secret), "", jwt.MapClaims{"name": claim}))
		if err != nil || name != want {
			t.Errorf("%q gives %q and %v, want %q", claim, name, err, want)
		}
	}
}

func TestEachAlgorithmWorksWithItsOwnKindOfKeyAlone(t *testing.T) {
	keys := map[string]crypto.Signer{"P-256": newKey()}
	keys["P-384"], _ = ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	keys["P-521"], _ = ecdsa.GenerateKey(elliptic.P521(), rand.Reader)
	keys["RSA"], _ = rsa.GenerateKey(rand.Reader, 2048)
	_, keys["Ed25519"], _ = ed25519.GenerateKey(rand.Reader)
	s := startSite(t, keySetOf(t, keys))
	for algorithm, kind := range map[string]string{
		"RS256": "RSA", "RS384": "RSA", "RS512": "RSA", "PS256": "RSA", "PS384": "RSA", "PS512": "RSA",
		"ES256": "P-256", "ES384": "P-384", "ES512": "P-521", "EdDSA": "Ed25519",
	} {
		method := jwt.GetSigningMethod(algorithm)
		want(t, s.JWT, sign(t, method, keys[kind], "", nil), "ada")
		for kid := range keys {
			outcome := "bad_auth: not for " + algorithm
			if kid == kind {
				outcome = "ada"
			}
			want(t, s.JWT, sign(t, method, keys[kind], kid, nil), outcome)
		}
	}
	onTheWrongCurve := &jwt.SigningMethodECDSA{Name: "ES384", Hash: crypto.SHA384, KeySize: 48, CurveBits: 256}
	want(t, s.JWT, sign(t, onTheWrongCurve, keys["P-256"], "P-256", nil), "bad_auth: not for ES384")
}

func TestAFaultyKeySpoilsNoOther(t *testing.T) {
	key := newKey()
	jwk, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{})
	testbed.Must(t, err)
	with := func(changes map[string]any) map[string]any {
		point := jwk.Marshal()
		fields := map[string]any{"kty": "EC", "crv": "P-256", "x": point.X, "y": point.Y}
		maps.Copy(fields, changes)
		return fields
	}
	set := []any{
		7, map[string]any{"kty": "RSA", "n": "!"}, map[string]any{"kty": "AKP"},
		with(map[string]any{"kid": "odd", "x5c": []string{"bm8gY2VydGlmaWNhdGU="}}),
		with(map[string]any{"kid": "odder", "x5c": "!"}),
		with(map[string]any{"kid": "for secrets", "use": "enc"}),
		with(map[string]any{"kid": "for another algorithm", "alg": "ES384"}),
	}
	s := startSite(t, func(w http.ResponseWriter, _ *http.Request) {
		testbed.Must(t, json.NewEncoder(w).Encode(map[string]any{"keys": set}))
	})
	for kid, outcome := range map[string]string{"odd": "ada", "odder": "ada", "for secrets": "bad_auth", "for another algorithm": "bad_auth"} {
		want(t, s.JWT, sign(t, jwt.SigningMethodES256, key, kid, nil), outcome)
	}
	if logged := s.failure.Load().(string); !strings.Contains(logged, "keys[1] is left out") {
		t.Errorf("the log has %q", logged)
	}
}
