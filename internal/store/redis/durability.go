package redis

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// watchEvery is how often a node reads Redis's settings and its use of memory again.
const watchEvery = 5 * time.Second

const (
	riskOfEviction = "it may evict a running match, so set maxmemory-policy noeviction"
	riskOfRestart  = "it has neither an append-only file nor a replica and loses moves and records when it restarts, so set appendonly yes"
	allowRisks     = "; or, if it holds nothing that you would miss, allow that with --redis-may-forget (Config.RedisMayForget)"
)

// A hosted Redis may leave fields out of INFO. Only what it states counts against it.
func (i info) evicts() bool {
	return i["maxmemory_policy"] != "" && i["maxmemory_policy"] != "noeviction"
}

func (i info) hasNoCopy() bool {
	return i["aof_enabled"] == "0" && !i.hasReplica() && i["role"] != "slave"
}

func (i info) hasReplica() bool { return i.number("connected_slaves") > 0 }

// risks names the ways in which the masters may forget, each with its remedy. It is empty if there are none.
func risks(masters []info) string {
	var found []string
	if slices.ContainsFunc(masters, info.evicts) {
		found = append(found, riskOfEviction)
	}
	if slices.ContainsFunc(masters, info.hasNoCopy) {
		found = append(found, riskOfRestart)
	}
	return strings.Join(found, "; ")
}

// replicatedKey marks a Redis that has been seen safe and with a replica.
func (s *Store) replicatedKey() string { return s.archive("replicated") }

// checkDurability refuses a Redis that may forget. One that has only lost its
// replica is let through, or no node could start after a failover.
func (s *Store) checkDurability(ctx context.Context, masters []info) error {
	found := risks(masters)
	if found == "" || s.cfg.RedisMayForget {
		return nil
	}
	if found == riskOfRestart {
		marks, err := s.client.Exists(ctx, s.replicatedKey()).Result()
		if err != nil || marks > 0 {
			return err
		}
	}
	return errors.New(found + allowRisks)
}

// watcher follows what the masters say of themselves, since settings change and replicas go.
type watcher struct {
	s *Store
	// risks is what was last logged.
	risks string
}

func (w *watcher) run() {
	for w.s.pause(watchEvery) {
		ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
		masters, err := w.s.mastersInfo(ctx)
		cancel()
		if err == nil { // the masters' connections report an outage
			w.note(masters)
		}
	}
}

func (w *watcher) note(masters []info) {
	s, found := w.s, risks(masters)
	s.space.Store(new(fullest(masters)))
	if found == "" && slices.ContainsFunc(masters, info.hasReplica) {
		_, _ = s.do(command("setnx", s.replicatedKey(), 1)) // the next round tries again
	}
	switch {
	case found == w.risks:
	case found == "":
		s.cfg.Log.Info().Msg("Redis keeps its data again")
	case s.cfg.RedisMayForget:
		s.cfg.Log.Warn().Msg("Redis may forget: " + found)
	default:
		s.cfg.Log.Error().Msg("Redis may forget: " + found)
	}
	w.risks = found
}
