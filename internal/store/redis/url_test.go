package redis

import (
	"errors"
	"fmt"
	"strings"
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
		"redis://ada:123?sec=ret@cache", "redis+sentinel://a/top?sentinel_password=sec&ret", "redis+sentinel://a/top?sentinel_password=%zz",
	} {
		if _, err := parseURL(url, nil); !errors.Is(err, errURL) || err.Error() != errURL.Error() {
			t.Errorf("%s gives the error %v", url, err)
		}
	}
}

func TestParametersAreHonoured(t *testing.T) {
	o, err := parseURL("rediss+sentinel://a/top?skip_verify=true&sentinel_username=ada&sentinel_password=p%26w#1", nil)
	if err != nil {
		t.Fatal(err)
	}
	if !o.TLSConfig.InsecureSkipVerify || o.SentinelUsername != "ada" || o.SentinelPassword != "p&w#1" {
		t.Errorf("skip_verify is %v, and the sentinels get %q:%q", o.TLSConfig.InsecureSkipVerify, o.SentinelUsername, o.SentinelPassword)
	}
}

func TestAParameterWithNoEffectIsRefusedByName(t *testing.T) {
	for url, name := range map[string]string{
		"redis://a?db=2":                     `"db"`,
		"redis://a?skip_verify=true":         `"skip_verify"`,
		"rediss://a?skip_verify=secret":      "skip_verify=true",
		"redis://a?sentinel_password=secret": `"sentinel_password"`,
		"redis://:secret@a?password=secret":  `"password"`,
	} {
		if _, err := parseURL(url, nil); err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gives the error %v", url, err)
		}
	}
}
