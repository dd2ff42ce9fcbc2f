package testbed

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"
)

// WebhookSecret is the one that a [Receiver] checks with.
const WebhookSecret = "whsec_dGhlIHNlY3JldCBvZiB0aGUgdGVzdHMnIHJlY2VpdmVyIQ=="

// Never is the status of a [Receiver] that keeps each request waiting.
const Never = 0

// Receiver takes webhooks. One that is not properly signed fails the test.
type Receiver struct {
	*httptest.Server
	t testing.TB

	mu     sync.Mutex
	status int
	tries  []Webhook
}

// Webhook is one try: its body, its id, and the status that it got.
type Webhook struct {
	gjson.Result
	ID     string
	Status int
}

// StartReceiver starts one that answers 204.
func StartReceiver(t testing.TB) *Receiver {
	verifier, err := standard.NewWebhook(WebhookSecret)
	Must(t, err)
	r := &Receiver{t: t, status: http.StatusNoContent}
	r.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil { // its node has been killed
			return
		}
		if err := verifier.Verify(body, request.Header); err != nil {
			t.Errorf("the webhook %s: %v", body, err)
		}
		r.mu.Lock()
		status := r.status
		r.tries = append(r.tries, Webhook{gjson.ParseBytes(body), request.Header.Get(standard.HeaderWebhookID), status})
		r.mu.Unlock()
		if status == Never {
			<-request.Context().Done()
			return
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
	}))
	r.Listener.Close() // for a port that no other test gets once this one is closed
	r.Listener, err = net.Listen("tcp", FreeAddr(t))
	Must(t, err)
	r.Start()
	t.Cleanup(r.Close)
	return r
}

// Answer sets the status of the tries to come.
func (r *Receiver) Answer(status int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = status
}

// Await waits until events of a type have had so many tries that got the present status, and gives those.
func (r *Receiver) Await(kind string, count int) (tries []Webhook) {
	r.t.Helper()
	Eventually(r.t, "the webhook "+kind, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		tries = slices.DeleteFunc(slices.Clone(r.tries), func(w Webhook) bool { return w.Get("type").Str != kind || w.Status != r.status })
		return len(tries) >= count
	})
	return tries
}
