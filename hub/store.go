package hub

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/redis"
)

func (h *Hub) openStore(cfg Config) (store.Store, error) {
	shared := store.Config{
		Log: h.log, Keep: cfg.Keep, Games: h.gameWords(), RedisMayForget: cfg.RedisMayForget,
		OnPairing: h.queue.Wake, OnSummary: h.places.Heard, OnOutage: h.metrics.outages.Inc, OnFailure: cfg.OnFailure,
	}
	if cfg.Redis != "" {
		return h.openRedis(cfg, shared)
	}
	return h.openDirectory(cfg, shared)
}

func (h *Hub) openRedis(cfg Config, shared store.Config) (store.Store, error) {
	prefix := cmp.Or(cfg.RedisPrefix, "parlor")
	s, err := redis.Open(cfg.Redis, prefix, redis.Trust(cfg.RedisRoots, cfg.RedisCertificate), shared)
	if errors.Is(err, redis.ErrPrefix) {
		return nil, &ConfigError{"RedisPrefix", err}
	}
	if err != nil {
		return nil, &ConfigError{"Redis", fmt.Errorf("cannot use Redis: %w", err)}
	}
	h.log.Info().Str("prefix", prefix).Msg("storing in Redis")
	if dir, err := dataDir(cfg.Data); err == nil && embedded.HasRecords(dir) {
		h.log.Warn().Str("data", dir).Msg("this data directory has records, which are not served while Redis is in use; " +
			"start without --redis and REDIS_URL to serve them, or bring them over with parlor copy and move the directory away")
	}
	return s, nil
}

func (h *Hub) openDirectory(cfg Config, shared store.Config) (store.Store, error) {
	dir, err := dataDir(cfg.Data)
	if err != nil {
		return nil, &ConfigError{"Data", fmt.Errorf("there is no default data directory: %w", err)}
	}
	s, err := embedded.Open(dir, shared)
	if err != nil {
		return nil, &ConfigError{"Data", fmt.Errorf("cannot use the data directory %s: %w", dir, err)}
	}
	h.log.Info().Str("data", dir).Msg("storing in a directory")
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

// Backup copies the embedded store, as it runs, into a new directory inside its
// own. A server started on that directory has everything up to this moment.
func (h *Hub) Backup() (dir string, err error) {
	s, ok := h.store.(*embedded.Store)
	if !ok {
		return "", errors.New("this node stores nothing itself; back up Redis")
	}
	if !h.gate.enter() {
		return "", errDraining
	}
	defer h.gate.leave()
	return s.Backup()
}

func (h *Hub) prune() {
	for more := true; more && !h.gate.isDraining(); {
		var err error
		if more, err = h.players.Store.Prune(); err != nil {
			h.refusals.Warn().Err(err).Msg("cannot prune old records")
		}
	}
}
