package push

import (
	"sync/atomic"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/parlor/parlor/internal/store"
)

const keyDocument = "vapid:key"

// keyPair is the server's VAPID key, in base64url.
type keyPair struct {
	Private string `json:"private"`
	Public  string `json:"public"`
}

// serverKey is made when it is first needed. It is read each time, so that all nodes agree.
type serverKey struct {
	store store.Store
	// last is written back if the store has lost the key, which every subscription depends on.
	last atomic.Pointer[keyPair]
}

func (k *serverKey) get() (keyPair, error) {
	pair, err := update(k.store, keyDocument, keeping{}, func(pair *keyPair) bool {
		if pair.Private != "" {
			return false
		}
		if last := k.last.Load(); last != nil {
			*pair = *last
		} else {
			pair.Private, pair.Public, _ = webpush.GenerateVAPIDKeys() // crypto/rand never fails
		}
		return true
	})
	if err == nil {
		k.last.Store(&pair)
	}
	return pair, err
}
