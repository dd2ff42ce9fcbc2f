package push

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// browsersOwn matches the origins of the push services of Chrome and its kin, Chromium, Firefox, Safari and Edge.
var browsersOwn = regexp.MustCompile(`^https://(` +
	`fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com|` +
	`([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com)` +
	`):443$`)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// Services says where pushes may be posted. The zero value allows only the browsers' own push services.
type Services struct{ others []string }

// NewServices reads the origins of other services, as an operator writes them.
func NewServices(others []string) (s Services, err error) {
	for _, text := range others {
		origin := originOf(strings.TrimSpace(text))
		if origin == "" || strings.Contains(origin, "*") {
			return s, fmt.Errorf("%.100q is not an origin; write one like https://push.example.com", text)
		}
		s.others = append(s.others, origin)
	}
	return s, nil
}

// Allow reports whether an endpoint is at one of the services.
func (s Services) Allow(endpoint string) bool {
	origin := originOf(endpoint)
	return browsersOwn.MatchString(origin) || slices.Contains(s.others, origin)
}

// originOf gives the scheme, host and port of a URL on the web, or "" for anything else.
// It takes only ASCII, since some other letters have an ASCII one for their lower case.
func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || usualPorts[u.Scheme] == "" || u.Hostname() == "" || u.User != nil || strings.ContainsFunc(u.Host, func(r rune) bool { return r > '~' }) {
		return ""
	}
	host := strings.TrimSuffix(u.Host, ":"+u.Port())
	return u.Scheme + "://" + strings.ToLower(host) + ":" + cmp.Or(u.Port(), usualPorts[u.Scheme])
}
