package push

import (
	"testing"

	"github.com/parlor/parlor/internal/store/storetest"
)

func TestOnlyTheBrowsersServicesAndTheOperatorsAreAllowed(t *testing.T) {
	services := storetest.Got(NewServices([]string{" https://Push.example.com/ ", "http://[::1]:8000"}))
	for endpoint, want := range map[string]bool{
		"https://fcm.googleapis.com/fcm/send/a:b":              true,
		"https://FCM.googleapis.com:443/wp/a":                  true,
		"https://jmt17.google.com/fcm/send/a":                  true,
		"https://updates.push.services.mozilla.com/wpush/v2/a": true,
		"https://web.push.apple.com/a":                         true,
		"https://wns2-par02p.notify.windows.com/w/?token=a%2b": true,
		"https://push.example.com:443/a":                       true,
		"http://[::1]:8000/a":                                  true,

		"":                                         false,
		"fcm.googleapis.com/a":                     false,
		"http://fcm.googleapis.com/a":              false,
		"http://fcm.googleapis.com:443/a":          false,
		"https://fcm.googleapis.com:8443/a":        false,
		"https://storage.googleapis.com/a":         false,
		"https://fcm.googleapis.com.example.com/a": false,
		"https://fcm.googleapis.com@example.com/a": false,
		"https://ada@fcm.googleapis.com/a":         false,
		"https://example.com/web.push.apple.com":   false,
		"https://example.com#.push.apple.com":      false,
		"https://example.com\\.push.apple.com/":    false,
		"https://notpush.apple.com/a":              false,
		"https://.push.apple.com/a":                false,
		"https://fcm.googleap\u0130s.com/a":        false,
		"http://push.example.com/a":                false,
		"https://a.push.example.com/a":             false,
		"http://[::1]:8001/a":                      false,
	} {
		same(t, "whether "+endpoint+" is allowed", services.Allow(endpoint), want)
	}
}

func TestAnOriginMustBeOne(t *testing.T) {
	for _, text := range []string{"", "push.example.com", "ftp://example.com", "https://*.example.com", "https://a:b@example.com"} {
		if _, err := NewServices([]string{text}); err == nil {
			t.Errorf("%q is taken for an origin", text)
		}
	}
}
