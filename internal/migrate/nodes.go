package migrate

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
)

// How the nodes on one Redis agree that one of them migrates it, while none serves.

const (
	lookEvery = 100 * time.Millisecond
	sayEvery  = 10 * time.Second
	// deadAfter is how long an older node's heartbeat must stand still.
	deadAfter = 3 * time.Second

	// leaseKey is the document of the node that migrates. Another node takes over once it has expired.
	leaseKey   = "migration:lease"
	leaseLife  = 5 * time.Second
	renewEvery = 500 * time.Millisecond

	// maxFailures is how many outages in a row, a second apart, a migration rides out.
	maxFailures = 10
)

var (
	errLeaseLost = errors.New("another node has taken over")
	errOlderNode = errors.New("a node of an earlier release has started")
	errFound     = errors.New("found")
)

// upgrade is one node's part.
type upgrade struct {
	ctx   context.Context
	log   zerolog.Logger
	store *redis.Store
	old   oldRedis

	said      map[string]time.Time // when each reason to wait was last logged
	dead      map[string]string    // the heartbeats of the older nodes that have been given up
	token     []byte
	renewedAt time.Time
	failures  int
}

func migrateRedis(ctx context.Context, s *redis.Store, cfg Config) error {
	u := &upgrade{ctx: ctx, log: cfg.Store.Log, store: s, old: oldRedis{s.Raw()}, said: map[string]time.Time{}, token: []byte(rand.Text())}
	if fresh, err := u.isFresh(); fresh || err != nil {
		return err
	}
	for {
		done, err := u.try(cfg)
		switch {
		case done:
			return nil
		case errors.Is(err, store.ErrUnavailable) && u.failures < maxFailures:
			u.failures++
			u.log.Warn().Err(err).Msg("cannot migrate just now; trying again")
			err = u.pause(time.Second)
		case errors.Is(err, errLeaseLost):
			err = u.wait("waiting for another node, which is migrating the store")
		case errors.Is(err, errOlderNode):
			err = nil
		}
		if err != nil {
			return err
		}
	}
}

// isFresh reports whether nothing is stored under the prefix. The version alone does not tell, since it used to expire.
func (u *upgrade) isFresh() (bool, error) {
	if version, err := u.old.raw.Format(); version != "" || err != nil {
		return false, err
	}
	err := u.old.raw.Scan("{*", func(keys []string) error {
		isData := func(key string) bool { return !strings.HasPrefix(key, "{probe:") && key != "{archive}:replicated" }
		if slices.ContainsFunc(keys, isData) {
			return errFound
		}
		return u.ctx.Err()
	})
	if errors.Is(err, errFound) {
		return false, nil
	}
	return err == nil, err
}

func (u *upgrade) try(cfg Config) (done bool, err error) {
	if done, err := isCurrent(u.old.raw.Format, u.store.Get); done || err != nil {
		return done, err
	}
	if err := u.awaitOlderNodes(); err != nil {
		return false, err
	}
	if err := u.holdLease(); err != nil {
		return false, err
	}
	defer u.releaseLease()
	if done, err := isCurrent(u.old.raw.Format, u.store.Get); done || err != nil { // another node may have finished meanwhile
		return done, err
	}
	m := newMigration(u.ctx, u.store, u.old, cfg)
	m.proceed = u.proceed
	err = m.run()
	return err == nil, err
}

// olderNodes gives the heartbeat of each. That of a newer node goes on with its format.
func (u *upgrade) olderNodes() (map[string]string, error) {
	got, err := u.old.raw.Do(redis.Cmd("hgetall", "{hub}:nodes"))
	if err != nil {
		return nil, err
	}
	beats := map[string]string{}
	for node := range slices.Chunk(got[0].Texts(), 2) {
		if len(strings.Fields(node[1])) == 3 {
			beats[node[0]] = node[1]
		}
	}
	return beats, nil
}

// awaitOlderNodes watches their heartbeats. The age of one would not do: after Redis has restarted, every node looks dead.
func (u *upgrade) awaitOlderNodes() error {
	var last map[string]string
	for changed := time.Now(); ; {
		beats, err := u.olderNodes()
		if err != nil {
			return err
		}
		if !maps.Equal(beats, last) {
			last, changed = beats, time.Now()
		}
		if len(beats) == 0 || maps.Equal(beats, u.dead) || time.Since(changed) > deadAfter {
			u.dead = beats
			return nil
		}
		if err := u.wait("waiting to migrate the store until no node of an earlier release is alive; stop them all"); err != nil {
			return err
		}
	}
}

// proceed comes between two pages. An older node may have read the version just before it changed.
func (u *upgrade) proceed() error {
	if time.Since(u.renewedAt) < renewEvery {
		return nil
	}
	u.failures = 0
	beats, err := u.olderNodes()
	if err != nil {
		return err
	}
	if !maps.Equal(beats, u.dead) {
		return errOlderNode
	}
	return u.holdLease()
}

// holdLease takes the lease, or renews it.
func (u *upgrade) holdLease() error {
	lease := store.Document{Key: leaseKey, Data: u.token, Life: leaseLife}
	if !u.renewedAt.IsZero() {
		lease.Old = u.token
	}
	u.renewedAt = time.Time{}
	asked := time.Now()
	err := u.store.Write(store.Batch{Documents: []store.Document{lease}})
	if errors.Is(err, store.ErrChanged) {
		return errLeaseLost
	}
	if err == nil {
		u.renewedAt = asked
	}
	return err
}

func (u *upgrade) releaseLease() {
	u.renewedAt = time.Time{}
	_ = u.store.Write(store.Batch{Documents: []store.Document{{Key: leaseKey, Old: u.token}}}) // or it expires
}

func (u *upgrade) wait(reason string) error {
	if time.Since(u.said[reason]) > sayEvery {
		u.said[reason] = time.Now()
		u.log.Warn().Msg(reason)
	}
	return u.pause(lookEvery)
}

func (u *upgrade) pause(length time.Duration) error {
	select {
	case <-u.ctx.Done():
		return u.ctx.Err()
	case <-time.After(length):
		return nil
	}
}
