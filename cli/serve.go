package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/logs"
)

// settings is what the flags of serve say.
type settings struct {
	hub               hub.Config
	addr, metricsAddr address
	redisTLS          tlsFiles
	// unknownVariables start with PARLOR_ and name no flag.
	unknownVariables []string
}

// flagOf names the flag behind each field of hub.Config.
var flagOf = map[string]string{
	"Data": "--data", "Redis": "--redis", "RedisPrefix": "--redis-prefix", "Origins": "--origin", "TrustedProxies": "--trusted-proxy",
}

const defaultAddr = ":8080"

func parseServe(defaults hub.Config, args []string, stdout io.Writer) (*settings, error) {
	s := &settings{addr: defaultAddr, hub: defaults}
	s.hub.Chat, s.hub.Limits = "on", hub.DefaultLimits()
	cfg, limits := &s.hub, &s.hub.Limits
	limits.ConnsPerIP = 0 // so that it follows --people-per-address
	fs := flag.NewFlagSet("serve", flag.ContinueOnError)
	fs.Var(&s.addr, "addr", "listen on this `HOST:PORT`; PORT is read too")
	fs.StringVar(&cfg.Data, "data", "", "store in this `DIR` when there is no --redis (default parlor, in your data directory)")
	fs.StringVar(&cfg.Redis, "redis", "", "join the nodes on the Redis at this `URL`; REDIS_URL is read too")
	fs.StringVar(&cfg.RedisPrefix, "redis-prefix", "parlor", "start every Redis key with this `NAME`")
	fs.StringVar(&s.redisTLS.ca, "redis-ca", "", "trust the authorities in this PEM `FILE` for rediss://")
	fs.StringVar(&s.redisTLS.cert, "redis-cert", "", "show Redis the client certificate in this PEM `FILE`")
	fs.StringVar(&s.redisTLS.key, "redis-key", "", "the PEM `FILE` with that certificate's key (default the certificate's file)")
	fs.Var((*duration)(&cfg.Keep), "keep", "drop records and idle standings after this `TIME`, such as 90d (default for ever)")
	fs.Var((*list)(&cfg.Origins), "origin", "let pages from this `URL` connect too; may repeat")
	fs.Var((*list)(&cfg.TrustedProxies), "trusted-proxy", "believe X-Forwarded-* from this `CIDR`; may repeat")
	fs.Var((*chatMode)(&cfg.Chat), "chat", "the most chat that any room allows: `on|phrases|off`")
	fs.Var((*limit)(&limits.PeoplePerAddress), "people-per-address", "scale every limit on an address to `N` people who arrive in the same minute; 0 is no limit")
	fs.Var((*limit)(&limits.Rate), "rate", "allow a connection `N` messages a second; 0 turns every rate limit off")
	fs.Var((*limit)(&limits.Conns), "max-conns", "allow `N` connections in all; the default follows the limit on open files")
	fs.Var((*limit)(&limits.ConnsPerIP), "max-conns-per-ip", "allow an address `N` connections; 0 is no limit (default 4 times --people-per-address)")
	fs.Var((*limit)(&limits.ConnsPerPlayer), "max-conns-per-player", "allow a player `N` connections; 0 is no limit")
	fs.Var((*limit)(&limits.RoomsPerPlayer), "max-rooms-per-player", "allow a player seats in `N` rooms; 0 is no limit")
	fs.Var((*limit)(&limits.Spectators), "max-spectators", "allow a room `N` spectators; 0 is no limit")
	fs.Var(&s.metricsAddr, "metrics-addr", "serve /metrics, /debug/pprof/ and /backup on this `HOST:PORT`; keep it private")
	if err := parseFlags(fs, args, stdout); err != nil {
		return nil, err
	}
	s.unknownVariables = unknownVariables(fs)
	return s, s.redisTLS.load(cfg)
}

func blame(err error, flag string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (change %s)", err, flag)
}

// runServe takes its ports before it opens the store, so that a failed start logs nothing but its cause.
func runServe(ctx context.Context, defaults hub.Config, args []string, stdout, stderr io.Writer) error {
	s, err := parseServe(defaults, args, stdout)
	if err != nil {
		return err
	}
	log, registry := newLog(stderr), prometheus.NewRegistry()
	// The cause of failed is why the server cannot go on. A signal does not end it.
	failed, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	s.hub.Log, s.hub.Metrics, s.hub.OnFailure = &log, registry, fail

	public, err := listen(s.addr, log)
	if err != nil {
		return blame(err, "--addr")
	}
	defer public.close()
	var private *server
	if s.metricsAddr != "" {
		if private, err = listen(s.metricsAddr, log); err != nil {
			return blame(err, "--metrics-addr")
		}
		defer private.close()
	}
	h, err := hub.Open(s.hub)
	if wrong, ok := errors.AsType[*hub.ConfigError](err); ok {
		return blame(wrong.Err, flagOf[wrong.Field])
	}
	for _, name := range s.unknownVariables {
		log.Warn().Str("variable", name).Msg("this variable names no flag and is ignored; correct it from parlor --help, or unset it")
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(failed, stop)
	public.listener = h.Guard(public.listener)
	public.serve(h, fail)
	if private != nil {
		private.http.WriteTimeout = 0 // a profile takes as long as it is asked to
		private.serve(privateRoutes(h, registry), fail)
	}
	log.Info().Str("url", public.url()).Msg("listening")
	trimMemoryUntil(ctx.Done())
	log.Info().Msg("stopping")
	public.stopAccepting()
	err = h.Close()
	return cmp.Or(context.Cause(failed), err)
}

// newLog is readable on a terminal, and JSON anywhere else.
func newLog(out io.Writer) zerolog.Logger {
	if logs.IsTerminal(out) {
		out = logs.Console(out)
	}
	return zerolog.New(out).With().Timestamp().Logger()
}

func runHealth(ctx context.Context, args []string, stdout io.Writer) error {
	addr := address(defaultAddr)
	fs := flag.NewFlagSet("health", flag.ContinueOnError)
	fs.Var(&addr, "addr", "the `HOST:PORT` that the server listens on; PORT is read too")
	if err := parseFlags(fs, args, stdout); err != nil {
		return err
	}
	body, err := fetch(ctx, localURL(string(addr))+"/healthz")
	if err != nil {
		return err
	}
	return body.Close()
}
