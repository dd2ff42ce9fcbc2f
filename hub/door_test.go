package hub_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestEveryPageLinksToThePrivacyURL(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken, PrivacyURL: " https://school.example/privacy?a=1&b=2\n"})
	for _, path := range []string{"/", "/r/K7QW2M", "/me", "/admin"} {
		contains(t, n.Get(t, path+"?lang=de"), `href="https://school.example/privacy?a=1&amp;b=2"`, ">Datenschutz</a>")
	}
	lacks(t, open(t, hub.Config{}).Get(t, "/"), "privacy")
}

func TestAPrivacyURLMustBeALink(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"school.example/privacy", "javascript:alert(1)", "https://", "//school.example", "privacy.pdf"} {
		_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, PrivacyURL: link, Data: t.TempDir()})
		blamed, _ := errors.AsType[*hub.ConfigError](err)
		if blamed == nil || blamed.Field != "PrivacyURL" {
			t.Errorf("for %q the error is %v", link, err)
		}
	}
}

func TestOnlyTheServersOwnPageKeepsAKeyInACookie(t *testing.T) {
	t.Parallel()
	const route, key = "/api/me/device/key", "ABCD-EFGH-JKMN"
	n := open(t, hub.Config{Origins: []string{"*"}})
	own, other, member, wordy := n, n, n, n
	own.Site, other.Site = n.With("Origin", n.URL), n.With("Origin", "https://example.com")
	member.Site, wordy.Site = own.With("Authorization", "Bearer "+key), own.With("Authorization", "Bearer "+strings.Repeat(key, 5))
	cookie, err := http.ParseSetCookie(member.fetch(t, http.MethodPut, route).Header.Get("Set-Cookie"))
	testbed.Must(t, err)
	same(t, "whether scripts and other sites are kept from it", cookie.HttpOnly && cookie.SameSite == http.SameSiteStrictMode, true)
	same(t, "what a new browser holds", own.fetch(t, http.MethodPost, route).Body, `{"key":""}`)
	same(t, "the status with no key", own.fetch(t, http.MethodPut, route).Status, http.StatusUnauthorized)
	same(t, "the status with a long text", wordy.fetch(t, http.MethodPut, route).Status, http.StatusUnauthorized)

	own.Site, other.Site = own.With("Cookie", cookie.Name+"="+cookie.Value), other.With("Cookie", cookie.Name+"="+cookie.Value)
	same(t, "what it holds", own.fetch(t, http.MethodPost, route).Body, `{"key":"`+key+`"}`)
	same(t, "the browser's guest", own.fetch(t, http.MethodPost, "/api/me/device/player").Body, `{"token":"","name":""}`)
	same(t, "the status for another site", other.fetch(t, http.MethodPost, route).Status, http.StatusForbidden)
	contains(t, own.fetch(t, http.MethodDelete, route).Header.Get("Set-Cookie"), "Max-Age=0")
}
