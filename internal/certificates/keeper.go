// Package certificates gets one domain's certificate from an ACME authority, keeps it in the store, and renews it.
//
// The protocol and the renewals are autocert's. This package adds what autocert leaves out: the order is placed at
// the start, by one node at a time, and never for a visitor, and each refusal is in the log with the authority's reason.
package certificates

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"github.com/parlor/parlor/internal/store"
)

const (
	// firstPause is just above the minute for which autocert remembers a failure. It doubles up to longestPause.
	firstPause   = 70 * time.Second
	longestPause = 30 * time.Minute
	// handshakeWait is how long a visitor waits for the first certificate.
	handshakeWait = 8 * time.Second
)

// Config is what a Keeper needs.
type Config struct {
	// Domain is as ParseDomain gives it.
	Domain string
	// Directory is the authority's URL.
	Directory string
	Store     store.Documents
	Log       zerolog.Logger
}

// Keeper holds the certificate.
type Keeper struct {
	domain  string
	log     zerolog.Logger
	cache   cache
	manager *autocert.Manager
	// challenges answers the authority over plain HTTP.
	challenges http.Handler
	// ready is closed once there is a certificate.
	ready chan struct{}
}

// New asks for nothing yet; Obtain does. Once ctx has ended, nothing more is sent to the authority.
func New(ctx context.Context, cfg Config) *Keeper {
	k := &Keeper{
		domain: cfg.Domain,
		log:    cfg.Log.With().Str("domain", cfg.Domain).Logger(),
		cache:  cache{store: cfg.Store, scope: cfg.Directory + " " + cfg.Domain},
		ready:  make(chan struct{}),
	}
	k.manager = &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		Cache:      k.cache,
		HostPolicy: k.checkHost,
		Client: &acme.Client{
			DirectoryURL: cfg.Directory,
			UserAgent:    "parlor",
			HTTPClient:   &http.Client{Timeout: 30 * time.Second, Transport: reporter{ctx: ctx, log: k.log}},
		},
	}
	k.challenges = k.manager.HTTPHandler(nil)
	return k
}

// checkHost allows the domain alone, with any port.
func (k *Keeper) checkHost(_ context.Context, host string) error {
	name := (&url.URL{Host: host}).Hostname()
	if !strings.EqualFold(strings.TrimSuffix(name, "."), k.domain) {
		return fmt.Errorf("this server is %s, and not %.80q", k.domain, name)
	}
	return nil
}

// Obtain tries until it has a certificate, from the store or the authority, or until ctx ends. Renewals then need no call.
func (k *Keeper) Obtain(ctx context.Context) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		certificate, err := k.obtainInTurn(ctx)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			k.log.Info().Time("until", certificate.Leaf.NotAfter).Msg("serving HTTPS with a certificate")
			close(k.ready)
			return
		}
		k.log.Error().Err(err).Stringer("again_in", pause).
			Str("remedy", "point the domain's DNS at this machine, and let ports 443 and 80 in from the internet").
			Msg("cannot get a certificate, so nobody can connect")
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// obtainInTurn keeps nodes that start together from ordering a certificate each, of which an authority allows few.
func (k *Keeper) obtainInTurn(ctx context.Context) (*tls.Certificate, error) {
	// Any other failure leaves the turn untaken: a store that is full can still give its certificate.
	for errors.Is(k.cache.takeTurn(), store.ErrChanged) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second / 2):
		}
	}
	defer k.cache.endTurn()

	// autocert takes no context, and may pause for minutes between tries, so a closing node leaves it behind.
	var certificate *tls.Certificate
	done := make(chan error, 1)
	go func() {
		var err error
		certificate, err = k.certificate()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return certificate, err
	}
}

// certificate always asks for ECDSA. Given a visitor's own hello, autocert might order a second certificate, for RSA.
func (k *Keeper) certificate() (*tls.Certificate, error) {
	return k.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName:   k.domain,
		CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// TLSConfig serves the certificate, and answers the authority's challenges over TLS.
func (k *Keeper) TLSConfig() *tls.Config {
	config := k.manager.TLSConfig()
	config.GetCertificate = k.answer
	return config
}

func (k *Keeper) answer(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if err := k.checkHost(hello.Context(), hello.ServerName); err != nil {
		return nil, err
	}
	if len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acme.ALPNProto {
		return k.manager.GetCertificate(hello)
	}
	select {
	case <-k.ready:
		return k.certificate()
	case <-hello.Context().Done():
		return nil, hello.Context().Err()
	case <-time.After(handshakeWait):
		return nil, errors.New("there is no certificate yet")
	}
}

// Challenges answers the authority over plain HTTP, under /.well-known/acme-challenge/.
func (k *Keeper) Challenges() http.Handler { return k.challenges }
