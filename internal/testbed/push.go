package testbed

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/tidwall/gjson"
)

// PushService stands for a browser's push service, and for the browsers behind it. Its URL is for --push-origin.
// A push that is not signed as RFC 8292 says, or that its browser cannot decrypt as RFC 8291 says, fails the test.
type PushService struct {
	*httptest.Server
	t   testing.TB
	mux *http.ServeMux
}

// StartPushService starts one on loopback. Start it before the nodes, so that it outlasts them.
func StartPushService(t testing.TB) *PushService {
	s := &PushService{t: t, mux: http.NewServeMux()}
	s.mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s %s is for no browser", r.Method, r.URL) })
	s.Server = httptest.NewServer(s.mux)
	t.Cleanup(s.Close)
	return s
}

// Browser is one subscription at a [PushService].
type Browser struct {
	// Set once.
	Endpoint  string
	service   *PushService
	serverKey string
	key       *ecdh.PrivateKey
	secret    []byte

	// Guarded by mu.
	mu     sync.Mutex
	status int
	tries  []Push
}

// Push is one try: what it says, its headers, and the status that it got.
type Push struct {
	gjson.Result
	Header http.Header
	Status int
}

// Subscribe makes a browser that takes only what is signed with this key, as GET /api/push gives it. Its pushes get 201.
func (s *PushService) Subscribe(serverKey string) *Browser {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	Must(s.t, err)
	path := "/" + rand.Text()
	b := &Browser{Endpoint: s.URL + path, service: s, serverKey: serverKey, key: key, secret: []byte(rand.Text()[:16]), status: http.StatusCreated}
	s.mux.HandleFunc("POST "+path, b.serve)
	return b
}

// Subscription is the body of PUT /api/me/push.
func (b *Browser) Subscription(language string) string {
	encode := base64.RawURLEncoding.EncodeToString
	body, _ := json.Marshal(Fields{ // of plain data
		"endpoint": b.Endpoint, "expirationTime": nil, "language": language,
		"keys": Fields{"p256dh": encode(b.key.PublicKey().Bytes()), "auth": encode(b.secret)},
	})
	return string(body)
}

// Answer sets the status of the tries to come, which may be [Never]. A 429 asks for a minute's rest.
func (b *Browser) Answer(status int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.status = status
}

// Tries gives all tries so far.
func (b *Browser) Tries() []Push {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.tries)
}

// Await waits until so many tries have got a status, and gives those.
func (b *Browser) Await(status, count int) (tries []Push) {
	b.service.t.Helper()
	Eventually(b.service.t, "a push", func() bool {
		tries = slices.DeleteFunc(b.Tries(), func(p Push) bool { return p.Status != status })
		return len(tries) >= count
	})
	return tries
}

func (b *Browser) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil { // its node has been killed
		return
	}
	text, err := b.decrypt(body)
	if err = errors.Join(err, b.checkHeaders(r.Header)); err != nil {
		b.service.t.Errorf("a push: %v", err)
	}
	b.mu.Lock()
	status := b.status
	b.tries = append(b.tries, Push{gjson.ParseBytes(text), r.Header, status})
	b.mu.Unlock()
	if status == Never {
		<-r.Context().Done()
		return
	}
	w.Header().Set("Location", "/elsewhere")
	w.Header().Set("Retry-After", "60")
	w.WriteHeader(status)
}

var (
	// publicSubject leaves out the hosts that Apple refuses.
	publicSubject = regexp.MustCompile(`^(https://|mailto:[^:@]+@)[a-z0-9.-]+\.(com|org|net)(/|$)`)
	validTopic    = regexp.MustCompile(`^([\w-]{4}){0,8}$`)
)

func (b *Browser) checkHeaders(header http.Header) error {
	token, key, _ := strings.Cut(strings.TrimPrefix(header.Get("Authorization"), "vapid t="), ", k=")
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) {
		point, _ := base64.RawURLEncoding.DecodeString(b.serverKey)
		return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	}, jwt.WithValidMethods([]string{"ES256"}), jwt.WithAudience(b.service.URL), jwt.WithExpirationRequired())
	switch ttl, _ := strconv.Atoi(header.Get("TTL")); {
	case err != nil:
		return err
	case key != b.serverKey || time.Until(claims.ExpiresAt.Time) > 24*time.Hour || !publicSubject.MatchString(claims.Subject):
		return fmt.Errorf("it has the key %s and the claims %+v", key, claims)
	case ttl < 1 || header.Get("Content-Encoding") != "aes128gcm" || !validTopic.MatchString(header.Get("Topic")):
		return fmt.Errorf("it has the headers %v", header)
	}
	return nil
}

// decrypt reads a salt, a record's size, the sender's key with its length, and one record.
func (b *Browser) decrypt(body []byte) ([]byte, error) {
	const keyAt, recordAt, mostForFirefoxOnAndroid = 21, 86, 2800
	if len(body) < recordAt || len(body) > mostForFirefoxOnAndroid {
		return nil, fmt.Errorf("it has %d bytes", len(body))
	}
	salt := body[:16]
	sender, err := ecdh.P256().NewPublicKey(body[keyAt:recordAt])
	if err != nil {
		return nil, err
	}
	// None of these fails with such keys and sizes.
	shared, _ := b.key.ECDH(sender)
	material, _ := hkdf.Key(sha256.New, shared, b.secret, "WebPush: info\x00"+string(b.key.PublicKey().Bytes())+string(sender.Bytes()), 32)
	key, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	padded, err := gcm.Open(nil, nonce, body[recordAt:], nil)
	text, last := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{2})
	if err == nil && !last {
		err = errors.New("its record is not marked as the last")
	}
	return text, err
}
