package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// configured reads a command line of serve, and starts nothing.
func configured(args ...string) (*serveCommand, error) {
	var line commandLine
	var cfg hub.Config
	flags, err := parse(&line, &cfg, args, io.Discard)
	if err != nil {
		return nil, err
	}
	return &line.Serve, line.Serve.configure(&cfg, flags)
}

func TestADomainTakesTheWebsPortsUnlessGivenAnAddress(t *testing.T) {
	t.Setenv("PORT", "")
	for line, want := range map[string]string{
		"--domain Spiele.Example.":                       `https://spiele.example 443 "80"`,
		"--domain bücher.example --http-addr 81":         `https://xn--bcher-kva.example 443 "81"`,
		"--domain a.example --addr 8443":                 `https://a.example:8443 8443 ""`,
		"--domain a.example --addr :443 --http-addr :80": `https://a.example :443 ":80"`,
	} {
		c, err := configured(strings.Fields(line)...)
		testbed.Must(t, err)
		got := fmt.Sprintf("%s %s %q", c.HTTPS.Domain.url(c.Network.Addr.on("")), c.Network.Addr, c.HTTPS.HTTPAddr)
		if got != want {
			t.Errorf("%s gives %s, want %s", line, got, want)
		}
	}
}

func TestAMistakeAboutHTTPSIsExplained(t *testing.T) {
	for line, want := range map[string]string{
		"--domain 127.0.0.1":                       "not an IP address",
		"--domain [::1]":                           "not an IP address",
		"--domain https://a.example/":              "the name alone",
		"--domain a.example:443":                   "the name alone",
		"--domain localhost":                       "one full name",
		"--domain *.a.example":                     "one full name",
		"--domain a.example,b.example":             "one full name",
		"--domain a..example":                      "one full name",
		"--domain a.example --acme-url ca.example": "--acme-url: write the URL",
		"--domain a.example --dev":                 "change --domain or --dev",
		"--acme-url https://ca.example":            "change --domain",
		"--http-addr 80":                           "change --domain",
	} {
		if _, err := configured(strings.Fields(line)...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", line, err, want)
		}
	}
}
