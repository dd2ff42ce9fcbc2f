package cli

import (
	"crypto/x509"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// settings is what a command line comes to for serve.
type settings struct {
	hub               hub.Config
	addr, metricsAddr address
	unknownVariables  []string
}

func parseServe(cfg hub.Config, args []string, stdout io.Writer) (*settings, error) {
	var line commandLine
	flags, err := parse(&line, &cfg, args, stdout)
	if err != nil {
		return nil, err
	}
	err = line.Serve.configure(&cfg, flags)
	return &settings{cfg, line.Serve.Network.Addr, line.Serve.Network.MetricsAddr, flags.unknownVariables()}, err
}

func parsed(t *testing.T, defaults hub.Config, line string) *settings {
	t.Helper()
	s, err := parseServe(defaults, strings.Fields(line), io.Discard)
	testbed.Must(t, err)
	return s
}

// ownConfig is what a program might give Main. Each of its secrets has "hunter2" in it.
func ownConfig() hub.Config {
	return hub.Config{
		Offer: []string{"rps", "dice"}, SiteName: "Club", PrivacyURL: "/privacy", Language: "de", Page: "looks", HideOnline: true, Dev: "boards", Chat: "phrases",
		Data: "here", Redis: "redis://:hunter2@127.0.0.1:1", RedisPrefix: "club", RedisRoots: x509.NewCertPool(), Keep: time.Hour,
		Origins: []string{"https://a.example"}, FrameOrigins: []string{"https://b.example"}, TrustedProxies: []string{"10.0.0.1"},
		Limits:   hub.Limits{Rate: -1, Conns: 2, ConnsPerIP: 3, ConnsPerPlayer: 4, RoomsPerPlayer: 5, Spectators: 6, PeoplePerAddress: 7},
		JWT:      hub.JWT{Secret: "jwt-hunter2", KeysURL: "https://a.example/keys?hunter2", Issuer: "us", Audience: "them"},
		NoGuests: true, LoginURL: "/login", AdminToken: "admin-hunter2",
		WebhookURL: "https://a.example/hunter2", WebhookSecret: "whsec_hunter2", PushOrigins: []string{"https://c.example"},
	}
}

func TestEachFlagAndItsVariableFillTheirField(t *testing.T) {
	want := ownConfig()
	want.Dev, want.RedisRoots = ".", nil
	var args []string
	values := map[string]string{
		"games": "rps, dice", "site-name": "Club", "privacy-url": "/privacy", "language": "de", "page": "looks", "hide-online": "Yes", "dev": "1", "chat": "phrases",
		"data": "here", "redis": want.Redis, "redis-prefix": "club", "keep": "1h", "origin": "https://a.example", "trusted-proxy": "10.0.0.1",
		"frame-origin": "https://b.example", "push-origin": "https://c.example",
		"rate": "0", "max-conns": "2", "max-conns-per-ip": "3", "max-conns-per-player": "4", "max-rooms-per-player": "5", "max-spectators": "6",
		"people-per-address": "7", "jwt-secret": "jwt-hunter2\n", "jwks-url": want.JWT.KeysURL, "jwt-issuer": "us", "jwt-audience": "them",
		"no-guests": "true", "login-url": "/login", "admin-token": " admin-hunter2", "webhook-url": want.WebhookURL, "webhook-secret": "whsec_hunter2\r\n",
	}
	for name, value := range values {
		args = append(args, "--"+name+"="+value)
	}
	byFlags, err := parseServe(hub.Config{}, args, io.Discard)
	testbed.Must(t, err)
	for name, value := range values {
		t.Setenv("PARLOR_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_")), value)
	}
	for _, got := range []hub.Config{byFlags.hub, parsed(t, hub.Config{}, "").hub} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestAProgramsConfigGivesTheDefaults(t *testing.T) {
	t.Setenv("REDIS_URL", "")
	if got := parsed(t, ownConfig(), "").hub; !reflect.DeepEqual(got, ownConfig()) {
		t.Errorf("with no flags it becomes %+v", got)
	}
	got := parsed(t, ownConfig(), "--games dice --origin b --origin c --hide-online=false --dev=false --admin-token= --data there").hub
	want := ownConfig()
	want.Offer, want.Origins, want.HideOnline, want.Dev, want.AdminToken = []string{"dice"}, []string{"b", "c"}, false, "", ""
	want.Data, want.Redis = "there", ""
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestHelpShowsAProgramsNameAndDefaultsButNoSecret(t *testing.T) {
	defer func(name string) { program = name }(program)
	program = "club"
	t.Setenv("PARLOR_ADMIN_TOKEN", "hunter2")
	var help strings.Builder
	for _, line := range []string{"--jwt-secret hunter2 --help", "verify --help", "--nothing"} {
		run(t.Context(), ownConfig(), strings.Fields(line), nil, &help, &help)
	}
	for _, want := range []string{"club serves", "Usage: club verify", "club: unknown flag", "see club --help", "previews (default Club)", "(default rps,dice)"} {
		if !strings.Contains(strings.Join(strings.Fields(help.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &help)
		}
	}
	if strings.Contains(help.String(), "hunter2") || strings.Contains(help.String(), "parlor ") {
		t.Error(&help)
	}
}

func TestAMistypedCommandLineShowsNoSecret(t *testing.T) {
	for says, args := range map[string][]string{
		"unknown flag --admin-token …":  {`--admin-token "hunter2"`},
		"unknown flag --admintoken":     {"--admintoken=hunter2"},
		"unknown flag ---jwt-secret":    {"---jwt-secret=hunter2"},
		`no command "—redis=…"`:         {"—redis=redis://:hunter2@127.0.0.1"},
		"--rate: it has no value":       {"--rate", `-webhook-secret=\hunter2`},
		"--site-name: it has no value":  {"--site-name", "--jwt-secret=hunter2"},
		"--rooms: expected int":         {"bench", "--rooms", "--url=http://ada:hunter2@127.0.0.1"},
		"--keep: write a length":        {"--keep", "hunter2"},
		"unknown flag --redis:…":        {"--redis:redis://:hunter2@127.0.0.1"},
		"serve takes only flags":        {"serve", "--", "hunter2"},
		"--dev: write true or false":    {"--dev=hunter2"},
		"the commands of admin are":     {"admin", "--admin-token=", "hunter2"},
		"admin ban takes a player's id": {"admin", "ban", "u:eve", "hunter2"},
		"takes only flags":              {"--admin-token=", "hunter2"},
	} {
		var output strings.Builder
		exitCode := run(t.Context(), hub.Config{}, args, nil, &output, &output)
		if exitCode != 2 || !strings.Contains(output.String(), says) || strings.Contains(output.String(), "hunter2") {
			t.Errorf("%q exits %d, want 2 and %q: %s", args, exitCode, says, &output)
		}
	}
}

func TestDevListensOnlyOnLoopback(t *testing.T) {
	t.Setenv("PORT", "")
	for line, want := range map[string]string{
		"--dev":                             "127.0.0.1:8080 ",
		"--dev --addr 81 --metrics-addr 82": "127.0.0.1:81 127.0.0.1:82",
		"--dev --addr [::1]:81":             "[::1]:81 ",
		"--dev --addr localhost:81":         "localhost:81 ",
	} {
		if s := parsed(t, hub.Config{}, line); fmt.Sprintf("%s %s", s.addr, s.metricsAddr) != want {
			t.Errorf("%q gives %s and %s, want %s", line, s.addr, s.metricsAddr, want)
		}
	}
	for _, line := range []string{"--addr :81", "--addr 0.0.0.0:81", "--addr [::]:81", "--addr club.example:81", "--metrics-addr :81"} {
		_, err := parseServe(hub.Config{}, strings.Fields("--dev "+line), io.Discard)
		if want := "only on loopback; write 127.0.0.1:81 (change " + strings.Fields(line)[0]; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func TestAValueMayStartWithAHyphenAndAFlagWithJustOne(t *testing.T) {
	got := parsed(t, hub.Config{}, "--admin-token -hunter2 -site-name=--Club-- -hide-online").hub
	if got.AdminToken != "-hunter2" || got.SiteName != "--Club--" || !got.HideOnline {
		t.Errorf("got %+v", got)
	}
}

func TestWhichRedisATypedDataWinsOver(t *testing.T) {
	t.Setenv("REDIS_URL", "redis://platform")
	for _, c := range []struct{ line, parlorRedis, parlorData, want string }{
		{"--data here", "", "", ""},
		{"", "", "here", "redis://platform"}, // as in the image
		{"--data here", "redis://own", "", "redis://own"},
		{"--data here --redis redis://typed", "redis://own", "", "redis://typed"},
	} {
		t.Setenv("PARLOR_REDIS", c.parlorRedis)
		t.Setenv("PARLOR_DATA", c.parlorData)
		if got := parsed(t, ownConfig(), c.line).hub.Redis; got != c.want {
			t.Errorf("%+v gives the Redis %q", c, got)
		}
	}
}

// A variable that is set for one command reaches every other in the same shell, so it must mean the same to all.
func TestCommandsShareOnlyVariablesThatMeanTheSame(t *testing.T) {
	flags, err := parse(new(commandLine), &hub.Config{}, nil, io.Discard)
	testbed.Must(t, err)
	readers := map[string]int{}
	for _, flag := range allFlags(flags.parsed.Model.Node) {
		for _, name := range variablesOf(flag.Value) {
			readers[name]++
		}
	}
	maps.DeleteFunc(readers, func(_ string, n int) bool { return n == 1 })
	const want = "PARLOR_ADDR PARLOR_ADDR_FILE PARLOR_ADMIN_TOKEN PARLOR_DATA PARLOR_DOMAIN PARLOR_REDIS PARLOR_REDIS_CA PARLOR_REDIS_CERT " +
		"PARLOR_REDIS_KEY PARLOR_REDIS_MAY_FORGET PARLOR_REDIS_PREFIX PARLOR_URL PORT REDIS_URL"
	if got := strings.Join(slices.Sorted(maps.Keys(readers)), " "); got != want {
		t.Errorf("the shared variables are %s", got)
	}
}
