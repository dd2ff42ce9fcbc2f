// Package dial has what Parlor's own clients share: finding a server's WebSocket, opening it, and pausing between tries.
package dial

import (
	"fmt"
	"net/url"
	"path"
	"strings"
)

// URL turns a server's address, as a person would give it, into that of its WebSocket. A query is kept.
func URL(address string) (string, error) {
	full := strings.TrimSpace(address)
	if !strings.Contains(full, "://") {
		full = "ws://" + full
	}
	schemes := map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || schemes[u.Scheme] == "" {
		return "", fmt.Errorf("%q is not a server's address; write it like http://localhost:8080", withoutQuery(address))
	}
	endpoint := path.Join("/", u.Path)
	if path.Base(endpoint) != "ws" {
		endpoint = path.Join(endpoint, "ws")
	}
	return (&url.URL{Scheme: schemes[u.Scheme], Host: u.Host, Path: endpoint, RawQuery: u.RawQuery}).String(), nil
}

// withoutQuery makes an address fit for an error, since its query may hold a secret.
func withoutQuery(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return address
}
