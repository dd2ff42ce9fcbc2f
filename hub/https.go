package hub

import (
	"crypto/tls"
	"net/http"

	"github.com/parlor/parlor/internal/certificates"
)

// KeepCertificate gets a certificate for domain from the ACME directory at acmeURL, or with none from Let's Encrypt, and
// accepts that authority's terms. It returns at once. The certificate is stored for all nodes and renewed until the hub
// closes, and each failure is an error in the log.
//
// Serve the hub on port 443 with config. To answer on port 80 too, give challenges the paths under /.well-known/acme-challenge/.
func (h *Hub) KeepCertificate(domain, acmeURL string) (config *tls.Config, challenges http.Handler, err error) {
	domain, err = certificates.ParseDomain(domain)
	if err != nil {
		return nil, nil, err
	}
	acmeURL, err = certificates.ParseDirectory(acmeURL)
	if err != nil {
		return nil, nil, err
	}
	b := h.parts.background
	keeper := certificates.New(b.ctx, certificates.Config{Domain: domain, Directory: acmeURL, Store: h.parts.store, Log: b.log})
	b.run(keeper.Obtain)
	return keeper.TLSConfig(), keeper.Challenges(), nil
}
