package redis

import (
	"errors"
	"fmt"
	"testing"
)

func TestEveryFormOfURL(t *testing.T) {
	for url, want := range map[string]string{
		"localhost:6380":                       `[localhost:6380] db 0, "":"" master "" cluster false TLS false`,
		"redis://cache/\n":                     `[cache:6379] db 0, "":"" master "" cluster false TLS false`,
		"REDISS://ada:p%2Fs@s@[::1]/3":         `[[::1]:6379] db 3, "ada":"p/s@s" master "" cluster false TLS true`,
		"redis+sentinel://:pw@a,b:26380/top/2": `[a:26379 b:26380] db 2, "":"pw" master "top" cluster false TLS false`,
		"rediss+cluster://a:1,b:2":             `[a:1 b:2] db 0, "":"" master "" cluster true TLS true`,
	} {
		o, err := parseURL(url, nil)
		if err != nil {
			t.Fatalf("%s: %v", url, err)
		}
		got := fmt.Sprintf("%v db %d, %q:%q master %q cluster %v TLS %v", o.Addrs, o.DB, o.Username, o.Password, o.MasterName, o.IsClusterMode, o.TLSConfig != nil)
		if got != want {
			t.Errorf("%s gives\n%s, want\n%s", url, got, want)
		}
	}
}

func TestAFaultyURLIsNeverQuoted(t *testing.T) {
	for _, url := range []string{
		"", "http://cache", "redis://:secret@cache/%zz", "redis://:secret@cache/one", "redis://ada:secret", "redis://:sec/ret@cache", "redis://:sec?ret@cache",
		"redis://a,b", "redis+sentinel://a,b", "redis+cluster://a/1", "redis+ring://a",
	} {
		if _, err := parseURL(url, nil); !errors.Is(err, errURL) || err.Error() != errURL.Error() {
			t.Errorf("%s gives the error %v", url, err)
		}
	}
}
