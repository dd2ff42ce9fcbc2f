package api

import (
	"encoding/json"
	"net/http"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/push"
	"github.com/parlor/parlor/internal/router"
)

type pushRoutes struct {
	pushes  *push.Pushes
	limiter *limits.Limiter
}

func (p pushRoutes) serveKey(w http.ResponseWriter, _ *http.Request) error {
	key, err := p.pushes.Key()
	w.Header().Set("Cache-Control", "no-store")
	return router.Answer(w, map[string]string{"key": key}, err)
}

func (p pushRoutes) serveSubscribe(w http.ResponseWriter, r *http.Request, caller auth.Caller) error {
	s, err := readSubscription(w, r)
	if err != nil {
		return err
	}
	return router.NoContent(w, p.pushes.Subscribe(caller.ID, caller.Proof, s, p.limiter.Address(r).AllowSubscription))
}

func (p pushRoutes) serveUnsubscribe(w http.ResponseWriter, r *http.Request, player string) error {
	s, err := readSubscription(w, r)
	if err != nil {
		return err
	}
	return router.NoContent(w, p.pushes.Unsubscribe(player, s.Endpoint))
}

// readSubscription passes over unknown fields, since browsers add their own.
func readSubscription(w http.ResponseWriter, r *http.Request) (s push.Subscription, err error) {
	body, err := router.ReadBody(w, r)
	if err == nil && json.Unmarshal(body, &s) != nil {
		err = protocol.BadRequest.Englishf("the body must be a push subscription, whose endpoint, keys.p256dh, keys.auth and language are strings")
	}
	return s, err
}
