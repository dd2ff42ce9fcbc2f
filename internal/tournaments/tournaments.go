package tournaments

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
)

var errClosing = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")

// Tournaments has those that are in this node's memory, and loads others as they are needed.
type Tournaments struct {
	// Set once.
	Store documents.Store
	// arrange makes a pairing's room if it is not there, and has it tell its outcome to Heard if it has one.
	arrange func(protocol.Arrangement) error
	started chan struct{}
	open    context.Context
	shut    context.CancelFunc

	running sync.WaitGroup

	// Guarded by mu.
	mu        sync.Mutex
	directors map[string]*director
}

// New makes a node's tournaments. They wait for [Tournaments.Start].
func New(store documents.Store) *Tournaments {
	all := &Tournaments{Store: store, started: make(chan struct{}), directors: map[string]*director{}}
	all.open, all.shut = context.WithCancel(context.Background())
	return all
}

// Start must follow New, once there are rooms; those may tell an outcome as soon as they exist.
func (all *Tournaments) Start(arrange func(protocol.Arrangement) error) {
	all.arrange = arrange
	close(all.started)
}

// Close stops every tournament's goroutine. They live on in the store.
func (all *Tournaments) Close() {
	all.mu.Lock()
	all.shut()
	all.mu.Unlock()
	all.running.Wait()
}

func (all *Tournaments) background(work func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.open.Err() == nil {
		all.running.Go(work)
	}
}

// retiring is the count of users of a director that takes no more.
const retiring = -1

// use runs work under the lock of a tournament's director, which it starts if need be.
func (all *Tournaments) use(code string, work func(*director) error) error {
	d, usable := all.hold(code)
	for ; d != nil && !usable; d, usable = all.hold(code) {
		<-d.released
	}
	if d == nil {
		return errClosing
	}
	defer func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		d.users--
	}()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.usedAt = time.Now(); all.open.Err() != nil {
		return errClosing
	}
	return work(d)
}

// hold gives nil once the node is closing.
func (all *Tournaments) hold(code string) (d *director, usable bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.open.Err() != nil {
		return nil, false
	}
	if d = all.directors[code]; d == nil {
		d = newDirector(all, code)
		all.directors[code] = d
		all.running.Go(d.run)
	}
	if d.users == retiring {
		return d, false
	}
	d.users++
	return d, true
}

// retire reports whether a director that was idle still is, and then keeps it so.
func (all *Tournaments) retire(d *director) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	all.mu.Lock()
	defer all.mu.Unlock()
	if d.users > 0 || len(d.followers) > 0 || d.journal.Len() > 0 && time.Since(d.usedAt) < lingerFor {
		return false
	}
	d.users = retiring
	return true
}

func (all *Tournaments) release(d *director) {
	d.mu.Lock()
	d.stored.Close()
	d.mu.Unlock()
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.directors, d.code)
	close(d.released)
}
