package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/logs"
)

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
	if defaults.Log != nil {
		log = *defaults.Log
	}
	// The cause of failed is why the server cannot go on. A signal does not end it.
	failed, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	s.hub.Log, s.hub.Metrics = &log, registry
	s.hub.OnFailure = func(cause error) {
		if defaults.OnFailure != nil {
			defaults.OnFailure(cause)
		}
		fail(cause)
	}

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
	if wrong, ok := errors.AsType[*hub.ConfigError](err); ok && flagOf[wrong.Field] != "" {
		return blame(wrong.Err, flagOf[wrong.Field])
	} else if err != nil {
		return err
	}
	if defaults.Metrics != nil {
		if err := defaults.Metrics.Register(registry); err != nil {
			return errors.Join(&hub.ConfigError{Field: "Metrics", Err: err}, h.Close())
		}
	}
	if s.addrFile != "" {
		if err := os.WriteFile(s.addrFile, []byte(public.http.Addr), 0o644); err != nil {
			log.Error().Err(err).Msg("cannot write --addr-file, so " + program + " health will not find this server")
		}
	}
	for _, name := range s.unknownVariables {
		log.Warn().Str("variable", name).Msg("this variable names no flag and is ignored; correct it from " + program + " --help, or unset it")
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
	addrFile := fs.String("addr-file", "", "without --addr on the command line, read the address from this `FILE`, which the server writes")
	if err := parseFlags(fs, args, stdout); err != nil {
		return err
	}
	if *addrFile != "" && !givenFlags(fs)["addr"] {
		written, err := os.ReadFile(*addrFile)
		if err != nil {
			return fmt.Errorf("no server has started: %w", err)
		}
		addr = address(written)
	}
	body, err := fetch(ctx, localURL(string(addr))+"/healthz")
	if err != nil {
		return err
	}
	return body.Close()
}
