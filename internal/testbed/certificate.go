package testbed

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// certificate is self-signed, for one IP address or one DNS name.
type certificate struct {
	file, keyFile string
	trust         *tls.Config
}

func newCertificate(t testing.TB) certificate { return newCertificateFor(t, "127.0.0.1") }

func newCertificateFor(t testing.TB, host string) certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	Must(t, err)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "testbed"},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().Add(time.Hour),
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	Must(t, err)
	parsed, err := x509.ParseCertificate(der)
	Must(t, err)
	roots := x509.NewCertPool()
	roots.AddCert(parsed)

	return certificate{
		file:    WriteTemp(t, "cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		keyFile: WriteTemp(t, "key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})),
		trust:   &tls.Config{RootCAs: roots, ServerName: host, Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}},
	}
}

// WriteTemp writes a file that lasts as long as the test, and gives its path.
func WriteTemp(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, content, 0o600))
	return path
}
