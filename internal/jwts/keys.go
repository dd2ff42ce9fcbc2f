package jwts

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"
)

const (
	// fetchEvery is the longest that a key is believed once the site has withdrawn it.
	fetchEvery  = 5 * time.Minute
	fetchWithin = 10 * time.Second
	maxSetBytes = 1 << 20
	// Anyone can send a token with an unknown key, so those cause a burst of fetches and then one in each pause.
	askedBurst, askedPause = 3, 5 * time.Second
)

// Keys is a copy of a site's key set. It fetches the set by itself because the library's client would hold up
// a node's start, make a request for each of those who wait, and not tell an unknown key from a server that is down.
type Keys struct {
	// Set once.
	url       string
	allowance *rate.Limiter
	asked     chan struct{}

	// Guarded by mu.
	mu       sync.Mutex
	set      keyfunc.Keyfunc // nil until a fetch has worked
	failure  error           // of the last fetch
	fetching chan struct{}   // nil unless a fetch is asked for or under way, whose end closes it
}

// NewKeys gives keys that someone must [Keys.Run].
func NewKeys(url string) *Keys {
	k := &Keys{url: url, allowance: rate.NewLimiter(rate.Every(askedPause), askedBurst), asked: make(chan struct{}, 1)}
	k.ask()
	return k
}

// Run keeps the copy up to date until ctx ends. After a failure the old keys stay.
func (k *Keys) Run(ctx context.Context, failed func(error)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(fetchEvery):
			k.mu.Lock()
			k.ask()
			k.mu.Unlock()
		case <-k.asked:
			set, err := k.fetch(ctx)
			if err != nil && ctx.Err() == nil {
				failed(err)
			}
			k.mu.Lock()
			if set != nil {
				k.set = set
			}
			close(k.fetching)
			k.failure, k.fetching = err, nil
			k.mu.Unlock()
		}
	}
}

// ask needs mu.
func (k *Keys) ask() {
	if k.fetching == nil {
		k.fetching = make(chan struct{})
		k.asked <- struct{}{}
	}
}

// refresh waits for a fetch, if one is under way or allowed, and gives the failure of the latest.
func (k *Keys) refresh(ctx context.Context) error {
	k.mu.Lock()
	if k.fetching == nil && k.allowance.Allow() {
		k.ask()
	}
	fetching := k.fetching
	k.mu.Unlock()
	if fetching != nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-fetching:
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.failure
}

// serve reports whether a token's algorithm is one for these keys, which may be nil.
func (k *Keys) serve(token *jwt.Token) bool {
	return k != nil && (token.Method == jwt.SigningMethodRS256 || token.Method == jwt.SigningMethodES256)
}

var errNoKeys = errors.New(`it has no keys; a key set is JSON such as {"keys": [...]}`)

func (k *Keys) find(token *jwt.Token) (any, error) {
	k.mu.Lock()
	set := k.set
	k.mu.Unlock()
	if set == nil {
		return nil, errNoKeys
	}
	return set.Keyfunc(token)
}

// fetch gives an empty set with its error, since the site may mean to withdraw every key.
func (k *Keys) fetch(ctx context.Context) (keyfunc.Keyfunc, error) {
	storage, err := jwkset.NewStorageFromHTTP(k.url, jwkset.HTTPClientStorageOptions{
		Ctx: ctx, HTTPTimeout: fetchWithin, Client: &http.Client{Transport: bounded{}},
		ValidateOptions: jwkset.JWKValidateOptions{SkipAll: true}, // or one key's odd certificate would spoil the set
	})
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the address may hold a secret
	}
	if err != nil {
		return nil, err
	}
	set, err := keyfunc.New(keyfunc.Options{Storage: storage, UseWhitelist: []jwkset.USE{"", jwkset.UseSig}})
	if all, _ := storage.KeyReadAll(ctx); len(all) == 0 {
		err = errNoKeys
	}
	return set, err
}

// bounded reads only so much of an answer, and keeps no connection.
type bounded struct{}

func (bounded) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Close = true
	response, err := http.DefaultTransport.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxSetBytes)
	}
	return response, err
}
