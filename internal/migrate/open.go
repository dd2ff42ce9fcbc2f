// Package migrate opens a store, and first brings what an earlier release has stored to the present format.
// It is the only code that knows format 1, which the releases 11ebd02 and a529114 wrote.
//
// A migration stores a mark, then the new format's version, which the earlier releases refuse, and at its end deletes
// the mark. No node serves while the mark is there. Every step is safe to repeat, and deletes an old key only after
// it has stored what takes its place. So a migration that was killed starts again from the top, and finds less to do.
package migrate

import (
	"context"
	"crypto/tls"
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/redis"
)

// markKey is the document that says that a migration has begun and is not complete.
const markKey = "migration"

// Config says which store to open: Redis if its URL is given, and otherwise the directory.
type Config struct {
	Dir string

	Redis, RedisPrefix string
	RedisTrust         *tls.Config

	// Keep is how long records are kept, or 0 for ever.
	Keep  time.Duration
	Store store.Config
}

// Open gives an [*embedded.Store] or a [*redis.Store] that has the present format. On Redis it may wait
// for other nodes. Once ctx has ended it gives up, and the next call goes on where it stopped.
func Open(ctx context.Context, cfg Config) (store.Store, error) {
	if cfg.Redis == "" {
		return openDirectory(ctx, cfg)
	}
	s, err := ConnectRedis(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := s.Join(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// ConnectRedis is Open for a caller that is no node.
func ConnectRedis(ctx context.Context, cfg Config) (*redis.Store, error) {
	s, err := redis.Connect(cfg.Redis, cfg.RedisPrefix, cfg.RedisTrust, cfg.Store)
	if err != nil {
		return nil, err
	}
	if err := migrateRedis(ctx, s, cfg); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openDirectory(ctx context.Context, cfg Config) (store.Store, error) {
	s, err := embedded.Open(cfg.Dir, cfg.Store)
	if err != nil {
		return nil, err
	}
	current, err := isCurrent(s.Raw().Format, s.Get)
	if current {
		return s, nil
	}
	if err == nil {
		err = newMigration(ctx, s, oldDirectory{s.Raw(), s}, cfg).run()
	}
	if err := errors.Join(err, s.Close()); err != nil {
		return nil, err
	}
	// Opening again makes all the time until now a gap, so no clock has run meanwhile.
	return openDirectory(ctx, cfg)
}

// isCurrent reads the version first, since a migration stores its mark first.
func isCurrent(format func() (string, error), get func(keys ...string) ([][]byte, error)) (bool, error) {
	version, err := format()
	if version != strconv.Itoa(store.Format) {
		return false, err
	}
	marks, err := get(markKey)
	return err == nil && len(marks[0]) == 0, err
}

// OpenSource opens a data directory of any format to read it. It migrates a clone of an older
// one, among the temporary files. The caller must call done, which closes the source.
func OpenSource(ctx context.Context, dir string, log zerolog.Logger) (source embedded.Source, done func() error, err error) {
	original, err := embedded.OpenSource(dir)
	if err != nil {
		return source, nil, err
	}
	current, err := isCurrent(original.Format, original.Get)
	if current {
		return original, original.Close, nil
	}
	var clone string
	if err == nil {
		clone, err = os.MkdirTemp("", "parlor-copy-")
	}
	if err == nil {
		source, err = migrateClone(ctx, original, clone, log)
	}
	if err != nil {
		return source, nil, errors.Join(err, os.RemoveAll(clone), original.Close())
	}
	return source, func() error { return errors.Join(source.Close(), os.RemoveAll(clone), original.Close()) }, nil
}

func migrateClone(ctx context.Context, original embedded.Source, dir string, log zerolog.Logger) (embedded.Source, error) {
	log.Info().Str("clone", dir).Msg("the directory has an earlier format and stays as it is; migrating a clone of it")
	if err := original.CloneInto(dir); err != nil {
		return embedded.Source{}, err
	}
	s, err := openDirectory(ctx, Config{Dir: dir, Store: store.Config{Log: log, OnOutage: func() {}}})
	if err != nil {
		return embedded.Source{}, err
	}
	if err := s.Close(); err != nil {
		return embedded.Source{}, err
	}
	return embedded.OpenSource(dir)
}

// HasRecords reports whether a data directory of any format is seen to hold a record. It changes nothing there, and takes no lock.
func HasRecords(dir string) bool {
	return embedded.HasKeys(dir, "m/", "o/"+archive.RecordKind)
}
