package redis

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"slices"

	goredis "github.com/redis/go-redis/v9"
)

// tlsDialer connects to the servers in the URL, and to those that they announce.
// Sentinel and Cluster announce IP addresses, which few certificates have, so
// an announced server may show a certificate for any host in the URL instead.
type tlsDialer struct {
	config *tls.Config
	listed []string // the URL's addresses
}

func (d tlsDialer) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	config := d.config
	if !config.InsecureSkipVerify && !slices.Contains(d.listed, addr) {
		config = config.Clone()
		config.InsecureSkipVerify = true // crypto/tls can check only one name, so verify does its work
		config.VerifyConnection = func(state tls.ConnectionState) error { return d.verify(state.PeerCertificates, addr) }
	}
	return goredis.NewDialer(&goredis.Options{DialTimeout: callTimeout, TLSConfig: config})(ctx, network, addr)
}

func (d tlsDialer) verify(chain []*x509.Certificate, announced string) error {
	options := x509.VerifyOptions{Roots: d.config.RootCAs, Intermediates: x509.NewCertPool()}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	var err error
	for _, addr := range append([]string{announced}, d.listed...) {
		options.DNSName, _, _ = net.SplitHostPort(addr)
		if _, err = chain[0].Verify(options); err == nil {
			break
		}
	}
	return err
}
