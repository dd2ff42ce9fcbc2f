package certificates

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/net/idna"
)

// ParseDomain gives a name as a certificate has it: in lower case and ASCII, with no dot at its end. No error quotes the text.
func ParseDomain(text string) (string, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ".")
	if _, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return "", errors.New("write a name like games.example.com, not an IP address")
	}
	if strings.ContainsAny(text, ":/") {
		return "", errors.New("write the name alone, like games.example.com, with no https://, port or path")
	}
	name, err := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true)).ToASCII(text)
	if err != nil || !strings.Contains(name, ".") || strings.HasSuffix(name, ".") {
		return "", errors.New("write one full name that leads to this machine from the internet, like games.example.com")
	}
	return name, nil
}

// ParseDirectory checks the URL of an authority. With none it gives that of Let's Encrypt.
func ParseDirectory(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return acme.LetsEncryptURL, nil
	}
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return "", errors.New("write the URL of an ACME directory, like https://ca.example.com/directory")
	}
	return text, nil
}
