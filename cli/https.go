package cli

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/http"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/certificates"
)

const httpsPort = "443"

type httpsFlags struct {
	Domain   domain    `placeholder:"NAME" help:"serve HTTPS for this name on port 443, with a certificate that is fetched and renewed by itself; this accepts the authority's terms"`
	ACMEURL  directory `name:"acme-url" placeholder:"URL" help:"get the certificate from this ACME directory (default Let's Encrypt)"`
	HTTPAddr address   `placeholder:"HOST:PORT" help:"redirect plain HTTP from here to --domain (default 80, or none if --addr is given)"`
}

// domain is a name that a certificate can be had for. It is empty for plain HTTP.
type domain string

func (d *domain) Set(text string) error {
	if text == "" {
		*d = ""
		return nil
	}
	name, err := certificates.ParseDomain(text)
	*d = domain(name)
	return err
}

// directory is the URL of an ACME authority.
type directory string

func (d *directory) Set(text string) error {
	url, err := certificates.ParseDirectory(text)
	*d = directory(url)
	return err
}

// configureHTTPS moves a server that was given no address to the web's own ports.
func (c *serveCommand) configureHTTPS(cfg *hub.Config, flags *flagSet) error {
	switch https := &c.HTTPS; {
	case https.Domain == "" && (https.ACMEURL != "" || https.HTTPAddr != ""):
		return errors.New("--acme-url and --http-addr are for HTTPS, which needs a name (change --domain)")
	case https.Domain != "" && cfg.Dev != "":
		return errors.New("--dev shows hidden cards and stacks, so it serves no public name (change --domain or --dev)")
	case https.Domain != "" && flags.sources["addr"] == "":
		c.Network.Addr = httpsPort
		https.HTTPAddr = cmp.Or(https.HTTPAddr, "80")
	}
	return nil
}

// secure puts the public server behind TLS. It gives the handler for plain HTTP.
func (f httpsFlags) secure(public *server, h *hub.Hub) (http.Handler, error) {
	config, challenges, err := h.KeepCertificate(string(f.Domain), string(f.ACMEURL))
	if err != nil {
		return nil, err
	}
	public.listener = tls.NewListener(public.listener, config)
	public.url = f.Domain.url(public.http.Addr)

	plain := http.NewServeMux()
	plain.Handle("/.well-known/acme-challenge/", challenges)
	plain.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, public.url+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	})
	return plain, nil
}

// url is where visitors find a server that listens on addr.
func (d domain) url(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	if port == httpsPort {
		return "https://" + string(d)
	}
	return "https://" + net.JoinHostPort(string(d), port)
}
