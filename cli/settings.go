package cli

import (
	"cmp"
	"flag"
	"io"
	"os"

	"github.com/parlor/parlor/hub"
)

// settings is what the flags of serve say.
type settings struct {
	hub               hub.Config
	addr, metricsAddr address
	addrFile          string
	redisTLS          tlsFiles
	dev               toggle
	// unknownVariables start with PARLOR_ and name no flag.
	unknownVariables []string
}

// flagOf names the flag behind each field of hub.Config.
var flagOf = map[string]string{
	"Data": "--data", "Redis": "--redis", "RedisPrefix": "--redis-prefix", "Origins": "--origin", "TrustedProxies": "--trusted-proxy",
	"Offer": "--games", "SiteName": "--site-name", "Dev": "--dev", "Chat": "--chat",
	"JWT": "--jwt-secret or --jwks-url", "JWT.Secret": "--jwt-secret", "JWT.KeysURL": "--jwks-url",
	"JWT.Issuer": "--jwt-issuer", "JWT.Audience": "--jwt-audience or --jwt-issuer", "NoGuests": "--no-guests", "LoginURL": "--login-url",
	"AdminToken": "--admin-token", "WebhookURL": "--webhook-url", "WebhookSecret": "--webhook-secret",
}

const defaultAddr = "8080"

func parseServe(defaults hub.Config, args []string, stdout io.Writer) (*settings, error) {
	s := &settings{addr: defaultAddr, hub: defaults, dev: defaults.Dev != ""}
	fs := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.networkFlags(fs)
	s.storeFlags(fs)
	s.siteFlags(fs)
	s.backEndFlags(fs)
	s.limitFlags(fs)
	if err := parseFlags(fs, args, stdout); err != nil {
		return nil, err
	}
	s.unknownVariables = unknownVariables(fs)
	// As with REDIS_URL, --data on the command line wins over a Redis that is only a default.
	if given := givenFlags(fs); given["data"] && !given["redis"] && os.Getenv("PARLOR_REDIS") == "" {
		s.hub.Redis = ""
	}
	return s, cmp.Or(s.settleDev(), s.redisTLS.load(&s.hub))
}

func (s *settings) settleDev() error {
	if !s.dev {
		s.hub.Dev = ""
		return nil
	}
	s.hub.Dev = cmp.Or(s.hub.Dev, ".")
	return cmp.Or(blame(s.addr.keepLocal(), "--addr"), blame(s.metricsAddr.keepLocal(), "--metrics-addr"))
}

func (s *settings) networkFlags(fs *flag.FlagSet) {
	cfg := &s.hub
	fs.Var(&s.addr, "addr", "listen on this `HOST:PORT`, or on this port of every address; PORT is read too")
	fs.StringVar(&s.addrFile, "addr-file", "", "write the address that the server listens on to this `FILE`, for the command health")
	fs.Var(&s.metricsAddr, "metrics-addr", "serve /metrics, /debug/pprof/ and /backup on this `HOST:PORT`; keep it private")
	fs.Var(&list{values: &cfg.Origins}, "origin", "let pages from this `URL` connect too; may repeat")
	fs.Var(&list{values: &cfg.TrustedProxies}, "trusted-proxy", "believe X-Forwarded-* from this `CIDR`; may repeat")
}

func (s *settings) storeFlags(fs *flag.FlagSet) {
	cfg := &s.hub
	fs.StringVar(&cfg.Data, "data", cfg.Data, "store in this `DIR` when there is no --redis (default systemd's STATE_DIRECTORY, or parlor in your data directory)")
	s.redisFlags(fs, "join the nodes on")
	fs.Var((*duration)(&cfg.Keep), "keep", "drop records and idle standings after this `TIME`, such as 90d (default for ever)")
}

func (s *settings) redisFlags(fs *flag.FlagSet, use string) {
	cfg := &s.hub
	fs.Var((*secret)(&cfg.Redis), "redis", use+" the Redis at this `URL`; REDIS_URL is read too")
	fs.StringVar(&cfg.RedisPrefix, "redis-prefix", cmp.Or(cfg.RedisPrefix, "parlor"), "start every Redis key with this `NAME`")
	fs.Var((*toggle)(&cfg.RedisMayForget), "redis-may-forget", "allow a Redis that may evict keys, or has neither an append-only file nor a replica")
	fs.StringVar(&s.redisTLS.ca, "redis-ca", "", "trust the authorities in this PEM `FILE` for rediss://")
	fs.StringVar(&s.redisTLS.cert, "redis-cert", "", "show Redis the client certificate in this PEM `FILE`")
	fs.StringVar(&s.redisTLS.key, "redis-key", "", "the PEM `FILE` with that certificate's key (default the certificate's file)")
}

func (s *settings) siteFlags(fs *flag.FlagSet) {
	cfg := &s.hub
	cfg.Chat = cmp.Or(cfg.Chat, "on")
	fs.StringVar(&cfg.SiteName, "site-name", cfg.SiteName, "show this `NAME` on the page and in link previews (default Parlor)")
	fs.Var(&list{values: &cfg.Offer}, "games", "offer only the games with these `IDS`, between commas, in this order (default all)")
	fs.Var((*toggle)(&cfg.HideOnline), "hide-online", "keep the names of those who are online out of the lobby")
	fs.Var((*chatMode)(&cfg.Chat), "chat", "the most chat that any room allows: `on|phrases|off`")
	fs.Var(&s.dev, "dev", "for writing a game: read boards from under the working directory, play every seat, show panics; loopback only")
}

func (s *settings) backEndFlags(fs *flag.FlagSet) {
	cfg, jwt := &s.hub, &s.hub.JWT
	fs.Var((*secret)(&jwt.Secret), "jwt-secret", "let players in by a JWT that is signed with this `SECRET`")
	fs.Var((*secret)(&jwt.KeysURL), "jwks-url", "let players in by a JWT that is signed with a key from this `URL`; needs --jwt-audience or --jwt-issuer")
	fs.StringVar(&jwt.Issuer, "jwt-issuer", jwt.Issuer, "refuse a JWT whose iss is not this `TEXT`")
	fs.StringVar(&jwt.Audience, "jwt-audience", jwt.Audience, "refuse a JWT whose aud lacks this `TEXT`; without it, a JWT must have no aud")
	fs.Var((*toggle)(&cfg.NoGuests), "no-guests", "refuse a player who has not logged in, and show them no list of people")
	fs.StringVar(&cfg.LoginURL, "login-url", cfg.LoginURL, "send a visitor who must log in to this `URL`")
	fs.Var((*secret)(&cfg.AdminToken), "admin-token", "open the admin API to requests that bear this `SECRET`")
	fs.Var((*secret)(&cfg.WebhookURL), "webhook-url", "post events to this `URL`")
	fs.Var((*secret)(&cfg.WebhookSecret), "webhook-secret", "sign those events with this `SECRET`, which starts with whsec_")
}

func (s *settings) limitFlags(fs *flag.FlagSet) {
	limits, usual := &s.hub.Limits, hub.DefaultLimits()
	add := func(field *int, otherwise int, name, usage string) {
		*field = cmp.Or(*field, otherwise)
		fs.Var((*limit)(field), name, usage)
	}
	add(&limits.PeoplePerAddress, usual.PeoplePerAddress, "people-per-address", "scale every limit on an address to `N` people who arrive in the same minute; 0 is no limit")
	add(&limits.Rate, usual.Rate, "rate", "allow a connection `N` messages a second; 0 turns every rate limit off")
	add(&limits.Conns, usual.Conns, "max-conns", "allow `N` connections in all; the default follows the limit on open files")
	add(&limits.ConnsPerIP, 0, "max-conns-per-ip", "allow an address `N` connections; 0 is no limit (default 4 times --people-per-address)")
	add(&limits.ConnsPerPlayer, usual.ConnsPerPlayer, "max-conns-per-player", "allow a player `N` connections; 0 is no limit")
	add(&limits.RoomsPerPlayer, usual.RoomsPerPlayer, "max-rooms-per-player", "allow a player seats in `N` rooms; 0 is no limit")
	add(&limits.Spectators, usual.Spectators, "max-spectators", "allow a room `N` spectators; 0 is no limit")
}
