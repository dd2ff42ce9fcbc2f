package cli

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/hub"
)

// tlsFiles names the PEM files for a rediss:// URL.
type tlsFiles struct{ ca, cert, key string }

func (f tlsFiles) load(cfg *hub.Config) error {
	roots, err := f.roots()
	if err != nil {
		return blame(err, "--redis-ca")
	}
	certificate, err := f.certificate()
	cfg.RedisRoots, cfg.RedisCertificate = cmp.Or(roots, cfg.RedisRoots), cmp.Or(certificate, cfg.RedisCertificate)
	return blame(err, "--redis-cert or --redis-key")
}

func (f tlsFiles) roots() (*x509.CertPool, error) {
	if f.ca == "" {
		return nil, nil
	}
	roots := x509.NewCertPool()
	pem, err := readPEM(f.ca)
	if err == nil && !roots.AppendCertsFromPEM(pem) {
		err = fmt.Errorf("%s holds no PEM certificate", f.ca)
	}
	return roots, err
}

func (f tlsFiles) certificate() (*tls.Certificate, error) {
	if f.cert == "" && f.key == "" {
		return nil, nil
	}
	if f.cert == "" {
		return nil, errors.New("a key needs its certificate")
	}
	cert, errCert := readPEM(f.cert)
	key, errKey := readPEM(cmp.Or(f.key, f.cert))
	pair, err := tls.X509KeyPair(cert, key)
	return &pair, cmp.Or(errCert, errKey, err)
}

// readPEM takes a file with a byte order mark too, as Windows editors and shells save it.
func readPEM(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}
