// Package store says what the server needs of its storage. Package embedded
// provides it for one node and package redis for several; one contract test
// holds both to it.
//
// All times are Unix milliseconds by the store's clock, never a node's. No call
// takes a context: a store bounds its own waits, and fails at once while it is down.
package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"
)

// Store is everything that a node keeps or shares.
type Store interface {
	Journals
	Seats
	Due
	Queue
	Presence
	Archive
	Documents

	// Now is the store's time, as well as it is known without asking.
	Now() int64
	// Ready gives the reason why moves cannot be stored just now, or nil.
	Ready() error
	// Space says how full the store is. It does not wait for a network.
	Space() Space
	// Drain says that the node is about to send its players away, which is a gap in their service.
	Drain()
	Close() error
}

// Config is what both stores need from the node.
type Config struct {
	Log zerolog.Logger
	// Keep is how long records and standings are kept; 0 is for ever.
	Keep time.Duration
	// RedisMayForget accepts a Redis that may evict keys, or lose them when it restarts.
	RedisMayForget bool
	// Games has a GameWord for each game that the node can serve, and for each version of its rules.
	Games []string
	// OnPairing is called when a ticket of this node may have an outcome. It must not block.
	OnPairing func()
	// OnSummary, if given, gets what any node passes to Summarize, or nil when some may have been missed. It must not block.
	OnSummary func(summary []byte)
	// OnOutage is called when the store stops taking writes.
	OnOutage func()
	// OnFailure, if given, is called once if the store can take no write until it is opened again.
	OnFailure func(error)
}

// HeardSummary calls OnSummary, if there is one.
func (c *Config) HeardSummary(summary []byte) {
	if c.OnSummary != nil {
		c.OnSummary(summary)
	}
}

// Format is the version of what is stored.
const Format = 1

// CheckFormat refuses a stored format version that this program cannot read.
func CheckFormat(stored string) error {
	version, err := strconv.Atoi(strings.TrimSpace(stored))
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("its format version, %.20q, is not one that Parlor writes", stored)
	case version > Format:
		return fmt.Errorf("it has format %d, newer than the %d that this Parlor reads, and is left untouched; upgrade Parlor", version, Format)
	}
	return nil
}

// GameWord is how nodes tell each other of one version of a game's rules, or with 0 of any.
func GameWord(game string, version int) string { return game + "/" + strconv.Itoa(version) }

// Player is a person.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// ErrNotFound means that there is no such record.
var ErrNotFound = errors.New("not found")
