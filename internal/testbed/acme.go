package testbed

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// Authority is Pebble, Let's Encrypt's ACME server for tests. It validates for real, and its DNS leads every name to 127.0.0.1.
type Authority struct {
	*Process
	// URL is its directory.
	URL string
	// Variable lets a program reach the directory. It goes before the binary in a command.
	Variable string
	// Roots verify the certificates that it issues.
	Roots *x509.CertPool
}

// StartAuthority starts an authority that looks for the answers to its challenges at the ports of httpsAddr and httpAddr.
func StartAuthority(t testing.TB, httpsAddr, httpAddr string, validity time.Duration) *Authority {
	t.Helper()
	// A FreeAddr holds its own UDP port, so DNS takes that port on another loopback address.
	resolver := "127.0.0.2:" + port(FreeAddr(t))
	dns := Start(t, Path("bin/pebble-challtestsrv"), "-http01=", "-https01=", "-tlsalpn01=", "-doh=", "-defaultIPv6=",
		"-management", FreeAddr(t), "-dnsserver", resolver)
	dns.awaitUp(func() bool {
		conn, err := net.Dial("tcp", resolver)
		return err == nil && conn.Close() == nil
	})

	own, addr, managementAddr := newCertificate(t), FreeAddr(t), FreeAddr(t)
	config, err := json.Marshal(Fields{"pebble": Fields{
		"listenAddress": addr, "managementListenAddress": managementAddr, "certificate": own.file, "privateKey": own.keyFile,
		"tlsPort": json.Number(port(httpsAddr)), "httpPort": json.Number(port(httpAddr)), "keyAlgorithm": "ecdsa",
		"profiles": Fields{"default": Fields{"validityPeriod": validity / time.Second}},
	}})
	Must(t, err)
	a := &Authority{URL: "https://" + addr + "/dir", Variable: "SSL_CERT_FILE=" + own.file, Roots: x509.NewCertPool()}
	a.Process = Start(t, "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0",
		Path("bin/pebble"), "-config", WriteTemp(t, "pebble.json", config), "-dnsserver", resolver)
	directory, management := Site{URL: a.URL, TLS: own.trust}, Site{URL: "https://" + managementAddr, TLS: own.trust}
	a.awaitUp(func() bool {
		return directory.Status("") == http.StatusOK && management.Status("/roots/0") == http.StatusOK
	})
	a.Roots.AppendCertsFromPEM([]byte(management.Get(t, "/roots/0")))
	return a
}

// Site gives the server at addr as a browser reaches it that trusts the authority, and asks for domain.
func (a *Authority) Site(domain, addr string) Site {
	return Site{URL: "https://" + addr, TLS: &tls.Config{RootCAs: a.Roots, ServerName: domain}}
}

// Issued counts the certificates so far.
func (a *Authority) Issued() int { return strings.Count(a.Output(), "Issued certificate serial") }
