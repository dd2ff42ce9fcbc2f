package cli

import (
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/migrate"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/transfer"
)

type copyCommand struct {
	Data text `config:"Data" placeholder:"DIR" help:"copy the store in this directory, whose server has stopped"`
	redisFlags
}

func (c *copyCommand) Run(call *invocation) (err error) {
	ctx, cfg := call.ctx, &call.cfg
	stdout, stderr := call.stdout, call.stderr
	if cfg.Data == "" || cfg.Redis == "" {
		return fmt.Errorf("copy needs --data DIR and --redis URL; %w", errUsage)
	}
	if err := c.tlsFiles().load(cfg); err != nil {
		return err
	}
	log := zerolog.New(logs.Console(stderr)).With().Timestamp().Logger()
	from, done, err := migrate.OpenSource(ctx, cfg.Data, log)
	if err != nil {
		return fmt.Errorf("cannot copy %s: %w", cfg.Data, err)
	}
	defer func() { err = errors.Join(err, done()) }()
	to, err := migrate.ConnectRedis(ctx, migrate.Config{
		Redis: cfg.Redis, RedisPrefix: cfg.RedisPrefix, RedisTrust: redis.Trust(cfg.RedisRoots, cfg.RedisCertificate),
		Store: store.Config{Log: log, OnOutage: func() {}, RedisMayForget: cfg.RedisMayForget},
	})
	if errors.Is(err, redis.ErrPrefix) {
		return blame(err, "--redis-prefix")
	} else if err != nil {
		return blame(fmt.Errorf("cannot use Redis: %w", err), "--redis")
	}
	defer to.Close()

	meter := transfer.Meter{Out: stderr, InPlace: logs.IsTerminal(stderr)}
	progress, err := transfer.Copy(ctx, from, to, meter.Show)
	meter.Clear()
	if err == nil {
		fmt.Fprintln(stdout, progress.Summary())
	}
	return err
}
