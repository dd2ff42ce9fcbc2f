package dial

import (
	"strings"
	"testing"
)

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	for address, want := range map[string]string{
		"localhost:8080":                   "ws://localhost:8080/ws",
		"127.0.0.1:8080/":                  "ws://127.0.0.1:8080/ws",
		"[::1]:8080":                       "ws://[::1]:8080/ws",
		"HTTP://localhost:8080":            "ws://localhost:8080/ws",
		"https://example.com/games/?a=b#c": "wss://example.com/games/ws?a=b",
		"ws://localhost:8080/ws":           "ws://localhost:8080/ws",
		"wss://example.com/games/ws/":      "wss://example.com/games/ws",
		"example.com/news":                 "ws://example.com/news/ws",
	} {
		if got, err := URL(address); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", address, got, err, want)
		}
	}
}

func TestABadAddressIsAnsweredWithAGoodOne(t *testing.T) {
	for _, address := range []string{"", ":8080", "http://", "redis://localhost", "localhost:port", "two words"} {
		if got, err := URL(address); err == nil || !strings.Contains(err.Error(), "http://localhost:8080") {
			t.Errorf("%q gives %q, %v", address, got, err)
		}
	}
}
