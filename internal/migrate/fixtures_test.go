package migrate

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

// The integration tests play on with these fixtures, after a migration that was not interrupted.
var releases = []string{"format-1-11ebd02", "format-1-a529114"}

var (
	newKeyInDirectory = regexp.MustCompile(`^(j/|H/|x/[oi]/|d/(room|tournament)/[A-Z0-9]+$|d/erasure/\d{13} |d/(webhook|rewrite)/|o/` + newDocument + `|i/` + newIndex + `)`)
	newKeyInRedis     = regexp.MustCompile(`^(\{room:.*\}:(journal|head|viewers)$|\{hub\}:(format|due|outcome:|place)|\{document:` + newDocument + `|\{index:` + newIndex + `)`)
)

const (
	newDocument = `((record|player|rated|counted|erased|link|tournament):|tag/|webhook/)`
	newIndex    = `((history|public|rooms|wins|ratings|chart|events|tournaments):|dates|bans|players)`
)

func fixture(release, file string) string {
	return testbed.Path(filepath.Join("integration", "testdata", release, file))
}

// openedAt gives a time at which nothing in a fixture has expired.
func openedAt(release string) time.Time {
	var saved struct{ Saved time.Time }
	_ = json.Unmarshal(must(os.ReadFile(fixture(release, "dump.json"))), &saved)
	return saved.Saved.Add(time.Minute)
}

// failing is a context that ends when it has been asked so many times. A migration asks after each page that it has written.
type failing struct {
	context.Context
	after int32
	asked atomic.Int32
}

func (f *failing) Err() error {
	if f.asked.Add(1) > f.after {
		return context.Canceled
	}
	return nil
}

// stopAtEveryStep migrates a fresh copy of some data twice, for each point at which the first run can stop.
// The outcome must always be that of a run that was not stopped, and have only keys of the present format.
func stopAtEveryStep(t *testing.T, restore func() Config, dump func(Config) map[string]string, newKey *regexp.Regexp) {
	migrate := func(ctx context.Context, cfg Config) error {
		s, err := Open(ctx, cfg)
		if err != nil {
			return err
		}
		return s.Close()
	}
	cfg := restore()
	testbed.Must(t, migrate(context.Background(), cfg))
	whole := dump(cfg)
	for key, value := range whole {
		if !newKey.MatchString(key) {
			t.Errorf("the old key %q is left", key)
		}
		// The rooms lose these names once they are loaded.
		isRoom := strings.Contains(key, "{room:") || strings.HasPrefix(key, "j/") || strings.HasPrefix(key, "H/")
		if !isRoom && strings.Contains(value, " Eras") {
			t.Errorf("%q names an erased player: %s", key, value)
		}
	}
	for stop := 0; !t.Failed(); stop++ {
		cfg := restore()
		err := migrate(&failing{Context: context.Background(), after: int32(stop)}, cfg)
		if err == nil && stop < 10 {
			t.Fatalf("the migration had only %d steps", stop)
		}
		if err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		testbed.Must(t, migrate(context.Background(), cfg))
		resumed := dump(cfg)
		for key, value := range whole {
			if got, found := resumed[key]; got != value || !found {
				t.Errorf("after %v:\n%q is %q, want %q", err, key, got, value)
			}
			delete(resumed, key)
		}
		for key := range resumed {
			t.Errorf("after %v:\n%q is left", err, key)
		}
	}
}

func TestADirectoryIsMigratedWholeWhereverItWasStopped(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			restore := func() Config {
				dir := t.TempDir()
				testbed.Must(t, os.CopyFS(dir, os.DirFS(fixture(release, "data"))))
				return inDirectory(dir)
			}
			stopAtEveryStep(t, restore, func(cfg Config) map[string]string { return withoutExpiries(dumpDirectory(t, cfg.Dir)) }, newKeyInDirectory)
		})
	}
}

// withoutExpiries leaves out what has expired, and the times at which the rest will.
func withoutExpiries(dump map[string]string) map[string]string {
	live := map[string]string{}
	for key, value := range dump {
		switch expiry, rest := store.CutStamp(value); {
		case key[0] == 'x':
			_, rest = store.CutStamp(key[len("x/"):])
			live["x"+rest] = ""
		case key[0] != 'o' && key[0] != 'i' || expiry == 0:
			live[key] = value
		case expiry > time.Now().UnixMilli():
			live[key] = "expires" + rest
		}
	}
	return live
}

func TestRedisIsMigratedWholeWhereverItWasStopped(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			ahead := time.Until(openedAt(release)).Round(time.Second)
			dump := testbed.WriteTemp(t, "dump.rdb", must(os.ReadFile(fixture(release, "dump.rdb"))))
			saved := testbed.StartRedisAhead(t, ahead, "--appendonly", "no", "--dir", filepath.Dir(dump)).Client()
			server := testbed.StartRedisAhead(t, ahead, "--appendfsync", "no")
			client := server.Client()
			restore := func() Config {
				restoreKeys(t, saved, client)
				return inRedis(server.URL())
			}
			stopAtEveryStep(t, restore, func(Config) map[string]string { return dumpRedis(client) }, newKeyInRedis)
		})
	}
}

// restoreKeys leaves out the nodes, for which a migration would wait, and keys that could expire during the test.
func restoreKeys(t *testing.T, from, to *goredis.Client) {
	ctx := t.Context()
	testbed.Must(t, to.FlushAll(ctx).Err())
	for _, key := range must(from.Keys(ctx, "*").Result()) {
		life := from.PTTL(ctx, key).Val()
		if life == -1 || life > time.Hour { // -1 is for ever, and -2 a key that has just expired
			testbed.Must(t, to.Restore(ctx, key, max(0, life), from.Dump(ctx, key).Val()).Err())
		}
	}
}
