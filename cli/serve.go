package cli

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/logs"
)

// Run takes the ports before it opens the store, so that a failed start logs nothing but its cause.
func (c *serveCommand) Run(in *invocation) error {
	defaults, cfg := in.cfg, in.cfg
	if err := c.configure(&cfg, in.flags); err != nil {
		return err
	}
	log, registry := newLog(in.stderr), prometheus.NewRegistry()
	if defaults.Log != nil {
		log = *defaults.Log
	}
	// The cause of failed is why the server cannot go on. A signal does not end it.
	failed, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	cfg.Log, cfg.Metrics = &log, registry
	cfg.Version = cmp.Or(cfg.Version, release)
	cfg.OnFailure = func(cause error) {
		if defaults.OnFailure != nil {
			defaults.OnFailure(cause)
		}
		fail(cause)
	}
	owner := findOwner(in, &cfg)

	ports, err := c.takePorts(log)
	defer ports.close()
	if err != nil {
		return err
	}
	h, err := hub.OpenContext(in.ctx, cfg)
	if errors.Is(err, context.Canceled) {
		log.Info().Msg("stopped before the store was migrated; the next start goes on")
		return nil
	}
	if err != nil {
		return in.flags.blame(err)
	}
	if defaults.Metrics != nil {
		if err := defaults.Metrics.Register(registry); err != nil {
			return errors.Join(&hub.ConfigError{Field: "Metrics", Err: err}, h.Close())
		}
	}
	if c.Network.AddrFile != "" {
		if err := writeAddrFile(string(c.Network.AddrFile), ports.public.http.Addr, c.HTTPS.Domain); err != nil {
			log.Error().Err(err).Msg("cannot write --addr-file, so " + program + " health will not find this server")
		}
	}
	for _, name := range in.flags.unknownVariables() {
		log.Warn().Str("variable", name).Msg("this variable names no flag and is ignored; correct it from " + program + " --help, or unset it")
	}

	ctx, stop := context.WithCancel(in.ctx)
	defer stop()
	context.AfterFunc(failed, stop)
	if err := ports.serve(h, c.HTTPS, registry, fail); err != nil {
		return errors.Join(err, h.Close())
	}
	log.Info().Str("url", ports.public.url).Msg("listening")
	if owner != nil {
		owner.welcome(ports.public.url)
	}
	trimMemoryUntil(ctx.Done())
	log.Info().Msg("stopping")
	ports.public.stopAccepting()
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
