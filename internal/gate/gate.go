// Package gate counts the work that uses a node's store, so that the node can close without cutting any of it short.
//
// Every HTTP request, WebSocket and call of the admin API passes the gate. Once the gate is shut, new work is refused as unavailable.
package gate

import (
	"sync"

	"github.com/parlor/parlor/internal/protocol"
)

var errShut = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")

// Gate is open as its zero value.
type Gate struct {
	inside sync.WaitGroup

	// Guarded by mu.
	mu   sync.Mutex
	shut bool
}

// Enter fails once the gate is shut. Otherwise the caller must Leave.
func (g *Gate) Enter() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.shut {
		return errShut
	}
	g.inside.Add(1)
	return nil
}

// Leave ends the work that Enter let in.
func (g *Gate) Leave() { g.inside.Done() }

// Do runs work between Enter and Leave.
func (g *Gate) Do(work func() error) error {
	if err := g.Enter(); err != nil {
		return err
	}
	defer g.Leave()
	return work()
}

// Shut refuses all new work.
func (g *Gate) Shut() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.shut = true
}

// IsShut reports whether the node is closing.
func (g *Gate) IsShut() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.shut
}

// Wait returns when all work has left. The gate must be shut.
func (g *Gate) Wait() { g.inside.Wait() }
