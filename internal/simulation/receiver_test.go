package simulation

import (
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// receiver is the site that takes webhooks, and the service that takes pushes.
type receiver struct {
	listener *listener
	server   *http.Server
	down     atomic.Bool
	posts    list[post]
}

// post is one try to deliver an event.
type post struct {
	at      time.Time
	path    string
	body    string
	refused bool
}

func newReceiver() *receiver {
	r := &receiver{listener: newListener()}
	r.server = &http.Server{Handler: r}
	go func() { _ = r.server.Serve(r.listener) }() // until it is closed
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // its node has died
	}
	refused := r.down.Load()
	r.posts.add(post{time.Now(), request.URL.Path, string(body), refused})
	if refused {
		w.WriteHeader(http.StatusBadGateway)
	}
}
