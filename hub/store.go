package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/migrate"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/redis"
)

// openStore opens Redis or the data directory, and migrates what an earlier release has stored there.
func openStore(ctx context.Context, cfg Config, shared store.Config) (store.Store, error) {
	if cfg.Redis != "" {
		return openRedis(ctx, cfg, shared)
	}
	return openDirectory(ctx, cfg, shared)
}

// storeField names the field of a Config that says where its store is.
func storeField(cfg Config) string {
	if cfg.Redis != "" {
		return "Redis"
	}
	return "Data"
}

// gameWords tells other nodes which games this node has, under which versions of their rules.
func gameWords(list []*games.Game) (words []string) {
	for _, game := range list {
		words = append(words, store.GameWord(engine.Of(game).Info().ID, 0))
		for _, version := range engine.Of(game).Info().Versions {
			words = append(words, store.GameWord(engine.Of(game).Info().ID, version))
		}
	}
	return words
}

func openRedis(ctx context.Context, cfg Config, shared store.Config) (store.Store, error) {
	prefix := cmp.Or(cfg.RedisPrefix, "parlor")
	s, err := migrate.Open(ctx, migrate.Config{
		Redis: cfg.Redis, RedisPrefix: prefix, RedisTrust: redis.Trust(cfg.RedisRoots, cfg.RedisCertificate), Keep: cfg.Keep, Store: shared,
	})
	if errors.Is(err, redis.ErrPrefix) {
		return nil, &ConfigError{"RedisPrefix", err}
	}
	if err != nil {
		return nil, &ConfigError{"Redis", fmt.Errorf("cannot use Redis: %w", err)}
	}
	shared.Log.Info().Str("prefix", prefix).Msg("storing in Redis")
	if dir, err := dataDir(cfg.Data); err == nil && migrate.HasRecords(dir) {
		shared.Log.Warn().Str("data", dir).Msg("this data directory has records, which are not served while Redis is in use; " +
			"start without --redis and REDIS_URL to serve them, or bring them over with parlor copy and move the directory away")
	}
	return s, nil
}

func openDirectory(ctx context.Context, cfg Config, shared store.Config) (store.Store, error) {
	dir, err := dataDir(cfg.Data)
	if err != nil {
		return nil, &ConfigError{"Data", fmt.Errorf("there is no default data directory: %w", err)}
	}
	s, err := migrate.Open(ctx, migrate.Config{Dir: dir, Keep: cfg.Keep, Store: shared})
	if err != nil {
		return nil, &ConfigError{"Data", fmt.Errorf("cannot use the data directory %s: %w", dir, err)}
	}
	shared.Log.Info().Str("data", dir).Msg("storing in a directory")
	return s, nil
}

// dataDir prefers the directory that systemd provides, but leaves no store behind in the user's.
func dataDir(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	dir, err := userDataDir()
	if state := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(state) > 0 && (err != nil || !embedded.Exists(dir)) {
		return filepath.Abs(state[0])
	}
	return dir, err
}

func userDataDir() (string, error) {
	base, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "parlor"), err
}
