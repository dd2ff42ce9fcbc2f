package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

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
	cfg.OnFailure = func(cause error) {
		if defaults.OnFailure != nil {
			defaults.OnFailure(cause)
		}
		fail(cause)
	}

	public, err := listen(c.Network.Addr, log)
	if err != nil {
		return blame(err, "--addr")
	}
	defer public.close()
	var private *server
	if c.Network.MetricsAddr != "" {
		private, err = listen(c.Network.MetricsAddr, log)
		if err != nil {
			return blame(err, "--metrics-addr")
		}
		defer private.close()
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
		if err := os.WriteFile(string(c.Network.AddrFile), []byte(public.http.Addr), 0o644); err != nil {
			log.Error().Err(err).Msg("cannot write --addr-file, so " + program + " health will not find this server")
		}
	}
	for _, name := range in.flags.unknownVariables() {
		log.Warn().Str("variable", name).Msg("this variable names no flag and is ignored; correct it from " + program + " --help, or unset it")
	}

	ctx, stop := context.WithCancel(in.ctx)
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
