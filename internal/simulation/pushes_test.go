package simulation

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// The receiver is the browsers' push service too. An endpoint has its person's name, so it must go with an erasure as that does.

const pushPath = "/push/"

// browser is a push subscription.
type browser struct {
	path string
	// dropped is when its person was told that it is no more.
	dropped time.Time
	// arrived counts the pushes that the service has taken.
	arrived int
}

func (b *browser) endpoint() string { return "http://" + receiverHost + b.path }

// subscribe gives nil unless the subscription is taken.
func subscribe(p *person) *browser {
	w := p.world
	if !p.connect() {
		return nil
	}
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	must(err)
	b, encode := &browser{path: fmt.Sprint(pushPath, p.name(), len(w.browsers))}, base64.RawURLEncoding.EncodeToString
	w.browsers, p.browser = append(w.browsers, b), b
	body := fmt.Sprintf(`{"endpoint":%q,"keys":{"p256dh":%q,"auth":%q}}`, b.endpoint(), encode(key.PublicKey().Bytes()), encode([]byte(rand.Text()[:16])))
	if !w.get("/api/push").ok() || !w.call(http.MethodPut, "/api/me/push", p.token, body).ok() {
		return nil
	}
	return b
}

func unsubscribe(w *world) {
	if p := w.someone(); p.browser != nil && w.call(http.MethodDelete, "/api/me/push", p.token, fmt.Sprintf(`{"endpoint":%q}`, p.browser.endpoint())).ok() {
		p.browser.dropped, p.browser = time.Now(), nil
	}
}

func (p post) isPush() bool { return strings.HasPrefix(p.path, pushPath) }

func (l *ledger) notePush(p post) {
	l.checkReply("a push", p.path)
	b := l.browsers[slices.IndexFunc(l.browsers, func(b *browser) bool { return b.path == p.path })]
	if !b.dropped.IsZero() && p.at.Sub(b.dropped) > 15*time.Second { // one may have been under way
		fail("no push follows the end of its subscription: %s has one", b.path)
	}
	if !p.refused {
		b.arrived++
	}
}

// aTurnOfDays has Ada move while Bo has no page open.
func aTurnOfDays(w *world) (during, after func()) {
	ada, bo := twoOn(w)
	phone := subscribe(bo)
	need(phone != nil, "Bo subscribes")
	r, _ := startMatch(w, request{Days: 3})
	bo.hangUp()
	w.pass(time.Minute)
	need(phone.arrived == 0, "no push comes before Bo's turn")
	return func() { ada.move(r) }, func() {
		w.mend()
		w.pass(2 * time.Minute) // before anybody looks at the room
		arrived := phone.arrived
		need(ada.sit(r), "Ada returns")
		need(slices.Contains(ada.sees().Turn, 1) == (arrived > 0), fmt.Sprintf("a push comes just if the move was stored; %d came", arrived))
	}
}
