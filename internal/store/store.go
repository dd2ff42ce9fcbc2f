// Package store says what the server needs of its storage. Package embedded
// provides it for one node and package redis for several; one contract test
// holds both to it.
//
// A store holds four things: journals, documents with indexes, jobs that are due, and what
// the live nodes share. It knows nothing of matches or players' histories.
//
// All times are Unix milliseconds by the store's clock, never a node's. No call takes a
// context: a store bounds its own waits, and fails at once while it is down.
//
// A gap is a time in which a node could not serve: it was down, stood still, or could not reach the store.
package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rs/zerolog"
)

// Store is everything that a node keeps or shares.
type Store interface {
	Journals
	Documents
	Due
	Cluster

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
	// RedisMayForget accepts a Redis that may evict keys, or lose them when it restarts.
	RedisMayForget bool
	// Games has a GameWord for each game that the node can serve, and for each version of its rules.
	Games []string
	// OnOutage is called when the store stops taking writes.
	OnOutage func()
	// OnFailure, if given, is called once if the store can take no write until it is opened again.
	OnFailure func(error)
}

// Format is the version of what is stored.
const Format = 2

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

// Player is a person.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// ErrUnavailable is in every error that comes of an outage, after which a call may be tried again.
var ErrUnavailable = errors.New("the store is unavailable")

type outageError struct{ error }

func (e outageError) Unwrap() []error { return []error{e.error, ErrUnavailable} }

// Unavailable adds [ErrUnavailable] to an error, and keeps its text. It leaves nil as it is.
func Unavailable(err error) error {
	if err == nil || errors.Is(err, ErrUnavailable) {
		return err
	}
	return outageError{err}
}
