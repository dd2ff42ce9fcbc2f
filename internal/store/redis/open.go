// Package redis is the store that joins several nodes into one server.
//
// The keys, after the prefix and a colon. Braces mark what shares a slot in a Cluster.
//
//	{room:NAME}:journal     a list of entries, for a room or a tournament
//	{room:NAME}:head        the journal's head
//	{room:NAME}:viewers     the attached nodes, and who is in the room on each
//	{document:KEY}:data     a document
//	{index:NAME}:lines      an index
//	{index:NAME}:expiries   when its lines expire, if they do
//	{hub}:due, due:KIND     the jobs
//	{hub}:format            the version of what is stored
//	{hub}:…                 nodes, presence, the queue, and each node's channel
//	{copy}:ledger           what has been brought from another store
//	{archive}:replicated    a mark that this Redis has had a replica
//
// Every write is safe to repeat.
package redis

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/outside"
	"github.com/parlor/parlor/internal/store"
)

var validPrefix = regexp.MustCompile(`^[\w.:-]{1,64}$`)

// ErrPrefix means that a prefix cannot start a key.
var ErrPrefix = errors.New("a prefix has 1 to 64 letters, digits and any of _ . : -")

// Store is a [store.Store] on Redis.
type Store struct {
	store.Topics

	// Set once.
	cfg        store.Config
	client     goredis.UniversalClient
	reader     reader
	subscriber goredis.UniversalClient
	prefix     string
	node       string
	channels   string // the prefix of every node's channel
	joined     bool
	stop       chan struct{}
	running    sync.WaitGroup

	conns    masterConns
	roster   roster
	health   health
	space    atomic.Pointer[store.Space]
	attached sync.Map // name → *journal
}

// Trust makes that argument of [Open]. Either part may be nil.
func Trust(roots *x509.CertPool, own *tls.Certificate) *tls.Config {
	trust := &tls.Config{RootCAs: roots}
	if own != nil {
		trust.Certificates = []tls.Certificate{*own}
	}
	return trust
}

// Open connects to Redis and joins the nodes that use this prefix there.
// For TLS it takes the roots and the client's certificate from trust, which may be nil.
func Open(url, prefix string, trust *tls.Config, cfg store.Config) (*Store, error) {
	s, err := Connect(url, prefix, trust, cfg)
	if err != nil {
		return nil, err
	}
	if err := s.Join(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Connect is [Open] for a caller that is not yet a node. The store reads and writes,
// but hears nothing, and does not count as serving, until [Store.Join].
func Connect(url, prefix string, trust *tls.Config, cfg store.Config) (*Store, error) {
	if !validPrefix.MatchString(prefix) {
		return nil, ErrPrefix
	}
	options, err := parseURL(url, trust)
	if err != nil {
		return nil, err
	}
	options.Dialer = outside.Dialer(options.Dialer)
	s := &Store{
		cfg: cfg, prefix: prefix + ":", node: rand.Text()[:12], stop: make(chan struct{}),
		client: goredis.NewUniversalClient(options), subscriber: goredis.NewUniversalClient(options),
	}
	s.channels = s.hub("node:")
	s.roster.init()
	s.reader.open(*options)
	if err := s.connect(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", strings.Join(options.Addrs, ","), err), s.disconnect())
	}
	s.warnOfWeakTLS(options.TLSConfig, trust)
	return s, nil
}

func (s *Store) warnOfWeakTLS(used, given *tls.Config) {
	switch {
	case used != nil && used.InsecureSkipVerify:
		s.cfg.Log.Warn().Msg("Redis's certificate is not checked; name its authority with --redis-ca, and take skip_verify out of the URL")
	case used == nil && given != nil && (given.RootCAs != nil || given.Certificates != nil):
		s.cfg.Log.Warn().Msg("the certificates for Redis are unused and the connection is not encrypted; start the URL with rediss")
	}
}

func (s *Store) connect() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*callTimeout)
	defer cancel()
	masters, err := s.inspect(ctx)
	if err != nil {
		return err
	}
	if err := s.checkFormat(ctx); err != nil {
		return err
	}
	if err := s.checkDurability(ctx, masters); err != nil {
		return err
	}
	subscription, err := s.subscribe()
	if err != nil {
		return err
	}
	if err := errors.Join(s.checkBroadcast(subscription), subscription.Close()); err != nil {
		return err
	}
	if err := s.openConns(ctx); err != nil {
		return err
	}
	if err := s.readClock(); err != nil {
		return err
	}
	if masters == nil {
		s.cfg.Log.Warn().Msg("cannot read Redis's settings; see that it has appendonly yes and maxmemory-policy noeviction")
	}
	w := &watcher{s: s}
	w.note(masters)
	s.running.Go(w.run)
	return nil
}

// Join makes the caller one of the nodes. Its heartbeat stores the present format, unless Redis has one.
func (s *Store) Join() error {
	subscription, err := s.subscribe()
	if err != nil {
		return err
	}
	s.joined = true
	s.running.Go(func() { s.listen(subscription) })
	// A node starts on a full Redis, to serve the records and to prune them.
	if err := s.beat(false); err != nil && !isFull(err) {
		return err
	}
	s.running.Go(s.beatLoop)
	return nil
}

func (s *Store) checkFormat(ctx context.Context) error {
	for _, key := range []string{s.hub("format"), s.archive("format")} {
		version, err := s.client.Get(ctx, key).Result()
		if err == nil {
			err = store.CheckFormat(version)
		}
		if err != nil && !errors.Is(err, goredis.Nil) {
			return err
		}
	}
	return nil
}

// Close takes the node out at once, where others would have given it up in 3 s.
func (s *Store) Close() error {
	if s.joined {
		_ = s.beat(true)
	}
	return s.disconnect()
}

func (s *Store) disconnect() error {
	s.conns.mu.Lock()
	close(s.stop)
	s.conns.mu.Unlock()
	err := errors.Join(s.client.Close(), s.reader.close(), s.subscriber.Close())
	s.running.Wait()
	return err
}

func (s *Store) key(kind, id, name string) string {
	return s.prefix + "{" + kind + ":" + id + "}:" + name
}

func (s *Store) hub(name string) string     { return s.prefix + "{hub}:" + name }
func (s *Store) archive(name string) string { return s.prefix + "{archive}:" + name }

func (s *Store) closed() bool {
	select {
	case <-s.stop:
		return true
	default:
		return false
	}
}

// pause waits, and is false if the store closed meanwhile.
func (s *Store) pause(d time.Duration) bool {
	select {
	case <-s.stop:
		return false
	case <-time.After(d):
		return true
	}
}
