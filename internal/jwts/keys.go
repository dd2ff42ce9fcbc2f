package jwts

import (
	"context"
	"errors"
	"sync"
	"time"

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
	set      keySet
	failure  error         // of the last fetch
	fetching chan struct{} // nil unless a fetch is asked for or under way, whose end closes it
}

// NewKeys gives keys that someone must [Keys.Run].
func NewKeys(url string) *Keys {
	k := &Keys{url: url, allowance: rate.NewLimiter(rate.Every(askedPause), askedBurst), asked: make(chan struct{}, 1)}
	k.ask()
	return k
}

// Run keeps the copy up to date until ctx ends. After a failed download the old keys stay.
// It reports such failures, and keys that it cannot use.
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
			err := k.fetch(ctx, failed)
			if err != nil && ctx.Err() == nil {
				failed(err)
			}
			k.mu.Lock()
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

func (k *Keys) find(token *jwt.Token) (any, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	keys := k.set.candidates(token)
	if len(keys) == 0 {
		return nil, errUnknownKey
	}
	return jwt.VerificationKeySet{Keys: keys}, nil
}

// fetch replaces the keys, even with none, since the site may mean to withdraw every key.
func (k *Keys) fetch(ctx context.Context, report func(error)) error {
	keys, err := download(ctx, k.url)
	if err != nil {
		return err
	}
	set, faults := parseKeys(keys)
	k.mu.Lock()
	k.set = set
	k.mu.Unlock()
	if len(set) == 0 {
		return errors.Join(errNoKeys, faults)
	}
	if faults != nil {
		report(faults)
	}
	return nil
}
