package admin

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/backup"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

// A browser saves a file of any size only from a plain link, which cannot bear the token. So the token buys a ticket for one download.
const (
	ticketLife = time.Minute
	maxTickets = 16
)

var errBadTicket = protocol.BadAuth.Englishf("this link has been used, or is over a minute old; ask for the backup again")

// WriteBackup writes the embedded store as one file.
func (a *Admin) WriteBackup(ctx context.Context, to io.Writer) error {
	return a.change("took a backup", func() error { return a.cfg.Backups.Write(ctx, to) })
}

func (a *Admin) serveBackup(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodHead {
		return a.cfg.Backups.Available()
	}
	ctx, cancel := a.cfg.Backups.UntilClose(r.Context())
	defer cancel()
	write := func(body io.Writer) error { return a.WriteBackup(ctx, body) }
	return router.Download{Name: backup.Name(time.Now()), MediaType: "application/octet-stream", Make: write}.Send(ctx, w)
}

// serveTicket gives a URL that is relative to the front page, since a node does not know where it is mounted.
func (a *Admin) serveTicket(w http.ResponseWriter, _ *http.Request) error {
	if err := a.cfg.Backups.Available(); err != nil {
		return err
	}
	return router.Answer(w, map[string]string{"url": "admin/backup?ticket=" + a.tickets.issue()}, nil)
}

// orByTicket serves a backup to a request that has a ticket, and leaves any other request to byToken.
func (a *Admin) orByTicket(byToken router.Handler, limiter *limits.Limiter) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ticket := r.URL.Query().Get("ticket")
		if ticket == "" {
			return byToken(w, r)
		}
		w.Header().Set("Cache-Control", "no-store")
		if !a.tickets.admit(ticket, r.Method == http.MethodGet) { // some browsers look first, with HEAD
			return cmp.Or[error](limiter.Address(r).AllowRequest(), errBadTicket)
		}
		return a.serveBackup(w, r)
	}
}

// tickets has the latest that have not been used. Only one node has the embedded store, so they are in its memory.
type tickets struct {
	mu     sync.Mutex
	unused []ticket
}

type ticket struct {
	secret string
	issued time.Time
}

func (t *tickets) issue() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	secret := rand.Text()
	t.unused = append(t.unused[max(0, len(t.unused)+1-maxTickets):], ticket{secret, time.Now()})
	return secret
}

func (t *tickets) admit(secret string, useUp bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.unused, func(each ticket) bool {
		return subtle.ConstantTimeCompare([]byte(each.secret), []byte(secret)) == 1 && time.Since(each.issued) < ticketLife
	})
	if at >= 0 && useUp {
		t.unused = slices.Delete(t.unused, at, at+1)
	}
	return at >= 0
}
