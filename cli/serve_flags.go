package cli

import (
	"cmp"

	"github.com/parlor/parlor/hub"
)

type serveCommand struct {
	Network networkFlags `embed:"" group:"Network"`
	HTTPS   httpsFlags   `embed:"" group:"HTTPS"`
	Store   storeFlags   `embed:"" group:"Storage"`
	Site    siteFlags    `embed:"" group:"The site"`
	BackEnd backEndFlags `embed:"" group:"Your own back end"`
	Limits  limitFlags   `embed:"" group:"Limits, for which 0 is no limit"`
}

// addrFlag is also for the commands that look for a server on this machine.
type addrFlag struct {
	Addr address `variable:"PARLOR_ADDR PORT" default:"8080" placeholder:"HOST:PORT" help:"where the server listens; a bare port stands for every address"`
}

type networkFlags struct {
	addrFlag
	AddrFile     text    `placeholder:"FILE" help:"write that address to this file, for the command health"`
	MetricsAddr  address `placeholder:"HOST:PORT" help:"serve /metrics, /debug/pprof/ and /backup here; keep it private"`
	Origin       list    `config:"Origins" placeholder:"URL" help:"let pages from here connect too; may repeat"`
	FrameOrigin  list    `config:"FrameOrigins" placeholder:"URL" help:"let pages from here show this server in a frame; may repeat"`
	PushOrigin   list    `config:"PushOrigins" placeholder:"URL" help:"post to this push service too, beside the browsers' own; may repeat"`
	TrustedProxy list    `config:"TrustedProxies" placeholder:"CIDR" help:"believe X-Forwarded-* from here; may repeat"`
}

type storeFlags struct {
	Data text `config:"Data" placeholder:"DIR" help:"store here when there is no --redis (default systemd's STATE_DIRECTORY, or parlor in your data directory)"`
	redisFlags
	BackupDir text     `config:"BackupDir" placeholder:"DIR" help:"write a backup of the data directory here each day, and keep the last 7"`
	Keep      duration `config:"Keep" placeholder:"TIME" help:"drop records and idle standings after this long, such as 90d (default for ever)"`
}

type redisFlags struct {
	Redis          secret `config:"Redis" variable:"PARLOR_REDIS REDIS_URL" placeholder:"URL" help:"the Redis that the nodes share"`
	RedisPrefix    text   `config:"RedisPrefix" placeholder:"NAME" help:"start every Redis key with this"`
	RedisMayForget toggle `config:"RedisMayForget" help:"accept a Redis that may evict keys, or lose them when it restarts"`
	RedisCA        text   `placeholder:"FILE" help:"trust the authorities in this PEM file for rediss://"`
	RedisCert      text   `placeholder:"FILE" help:"show Redis the client certificate in this PEM file"`
	RedisKey       text   `placeholder:"FILE" help:"the PEM file with that certificate's key (default the certificate's file)"`
}

func (f redisFlags) tlsFiles() tlsFiles {
	return tlsFiles{string(f.RedisCA), string(f.RedisCert), string(f.RedisKey)}
}

type siteFlags struct {
	SiteName   text     `config:"SiteName" placeholder:"NAME" help:"show this name on the page and in link previews (default Parlor)"`
	PrivacyURL text     `config:"PrivacyURL" placeholder:"URL" help:"link to this from every page, as what you do with people's data"`
	Language   text     `config:"Language" placeholder:"CODE" help:"use this language if a browser asks for none that the site has (default en)"`
	Page       text     `config:"Page" placeholder:"DIR" help:"take site.css, logo.svg or logo.png, and lang/xx.json from here"`
	Games      list     `config:"Offer" placeholder:"IDS" help:"offer only these games, in this order (default all)"`
	HideOnline toggle   `config:"HideOnline" help:"keep the names of those who are online out of the lobby"`
	Chat       chatMode `config:"Chat" placeholder:"on|phrases|off" help:"the most chat that any room allows (default on)"`
	Dev        toggle   `help:"for writing a game: read boards from under the working directory, play every seat, show panics; loopback only"`
}

type backEndFlags struct {
	JWTSecret     secret `config:"JWT.Secret" placeholder:"SECRET" help:"let players in by a JWT that is signed with this secret"`
	KeysURL       secret `name:"jwks-url" config:"JWT.KeysURL" placeholder:"URL" help:"let players in by a JWT that is signed with a key from here; needs --jwt-audience or --jwt-issuer"`
	JWTIssuer     text   `config:"JWT.Issuer" placeholder:"TEXT" help:"refuse a JWT whose iss is not this"`
	JWTAudience   text   `config:"JWT.Audience" placeholder:"TEXT" help:"refuse a JWT whose aud lacks this; without it, a JWT must have no aud"`
	NoGuests      toggle `config:"NoGuests" help:"refuse a player who has not logged in, and show them no list of people"`
	LoginURL      text   `config:"LoginURL" placeholder:"URL" help:"send a visitor who must log in here"`
	AdminToken    secret `config:"AdminToken" placeholder:"SECRET" help:"open the admin API to requests that bear this token (default on a terminal, one for this run, whose link is printed)"`
	WebhookURL    secret `config:"WebhookURL" placeholder:"URL" help:"post events here"`
	WebhookSecret secret `config:"WebhookSecret" placeholder:"SECRET" help:"sign those events with this secret, which starts with whsec_"`
}

type limitFlags struct {
	PeoplePerAddress  limit `config:"Limits.PeoplePerAddress" placeholder:"N" help:"scale every limit on an address to N people who arrive in the same minute"`
	Rate              limit `config:"Limits.Rate" placeholder:"N" help:"allow a connection N messages a second; 0 turns every rate limit off"`
	MaxConns          limit `config:"Limits.Conns" placeholder:"N" help:"allow N connections in all; the default follows the limit on open files"`
	MaxConnsPerIP     limit `config:"Limits.ConnsPerIP" placeholder:"N" help:"allow an address N connections (default 4 times --people-per-address)"`
	MaxConnsPerPlayer limit `config:"Limits.ConnsPerPlayer" placeholder:"N" help:"allow a player N connections"`
	MaxRoomsPerPlayer limit `config:"Limits.RoomsPerPlayer" placeholder:"N" help:"allow a player seats in N rooms"`
	MaxSpectators     limit `config:"Limits.Spectators" placeholder:"N" help:"allow a room N spectators"`
}

// fillDefaults writes the hub's own defaults out, for the help to show. The limit on an address's connections follows another flag.
func fillDefaults(cfg *hub.Config) {
	cfg.RedisPrefix = cmp.Or(cfg.RedisPrefix, "parlor")
	own, usual := &cfg.Limits, hub.DefaultLimits()
	own.PeoplePerAddress = cmp.Or(own.PeoplePerAddress, usual.PeoplePerAddress)
	own.Rate = cmp.Or(own.Rate, usual.Rate)
	own.Conns = cmp.Or(own.Conns, usual.Conns)
	own.ConnsPerPlayer = cmp.Or(own.ConnsPerPlayer, usual.ConnsPerPlayer)
	own.RoomsPerPlayer = cmp.Or(own.RoomsPerPlayer, usual.RoomsPerPlayer)
	own.Spectators = cmp.Or(own.Spectators, usual.Spectators)
}

// configure applies the flags that do more than set one field.
func (c *serveCommand) configure(cfg *hub.Config, flags *flagSet) error {
	// A typed --data wins over a Redis that only a platform or the program provides.
	if redis := flags.sources["redis"]; flags.sources["data"] == typed && (redis == "" || redis == "REDIS_URL") {
		cfg.Redis = ""
	}
	// A flag wins over the owner's settings even if it asks for the default.
	if flags.sources["keep"] != "" && cfg.Keep == 0 {
		cfg.Keep = -1
	}
	if flags.sources["no-guests"] != "" {
		cfg.Guests = !cfg.NoGuests
	}
	switch {
	case bool(c.Site.Dev):
		cfg.Dev = cmp.Or(cfg.Dev, ".")
	case flags.sources["dev"] != "":
		cfg.Dev = ""
	}
	if err := c.configureHTTPS(cfg, flags); err != nil {
		return err
	}
	if cfg.Dev != "" {
		err := cmp.Or(blame(c.Network.Addr.keepLocal(), "--addr"), blame(c.Network.MetricsAddr.keepLocal(), "--metrics-addr"))
		if err != nil {
			return err
		}
	}
	return c.Store.tlsFiles().load(cfg)
}
