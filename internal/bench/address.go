package bench

import (
	"fmt"
	"net/url"
	"path"
	"strings"
)

// socketURL turns a server's address, as a person would give it, into that of its WebSocket.
func socketURL(address string) (string, error) {
	full := strings.TrimSpace(address)
	if !strings.Contains(full, "://") {
		full = "ws://" + full
	}
	schemes := map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || schemes[u.Scheme] == "" {
		return "", fmt.Errorf("%q is not a server's address; write it like http://localhost:8080", address)
	}
	endpoint := path.Join("/", u.Path)
	if path.Base(endpoint) != "ws" {
		endpoint = path.Join(endpoint, "ws")
	}
	return (&url.URL{Scheme: schemes[u.Scheme], Host: u.Host, Path: endpoint}).String(), nil
}
