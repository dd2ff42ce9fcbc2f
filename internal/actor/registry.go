package actor

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/crew"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// closeWithin is how long Close waits for an actor, whose game may never return.
const closeWithin = 3 * time.Second

var errClosing = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")

// Config is what a [Registry] needs.
type Config struct {
	Store store.Store
	Log   zerolog.Logger
	// Kind is what the actors are called in the log, and the kind of their reminders.
	Kind string
	// Prefix comes before an actor's name in the name of its journal.
	Prefix string
}

// home is the part of a registry that its shells use.
type home struct {
	Config

	// Set once.
	open    context.Context
	shut    context.CancelFunc
	crew    crew.Crew
	running sync.WaitGroup

	// Guarded by mu.
	mu     sync.Mutex
	shells map[string]*Shell
}

// Registry has the actors of one kind that are in this node's memory, and loads others as they are needed.
type Registry[A Actor] struct {
	home
	newActor func(*Shell) A
}

// NewRegistry makes a registry with no actor in memory.
func NewRegistry[A Actor](cfg Config, newActor func(*Shell) A) *Registry[A] {
	r := &Registry[A]{home: home{Config: cfg, shells: map[string]*Shell{}}, newActor: newActor}
	r.open, r.shut = context.WithCancel(context.Background())
	return r
}

// Do runs work as a task of an actor, which it brings into memory if need be. If the
// context ends first, the work may still be done later.
func (r *Registry[A]) Do(ctx context.Context, name string, work func(A) error) error {
	return r.do(ctx, name, func(s *Shell) Task { return Task{Do: func() error { return work(s.actor.(A)) }} })
}

// DoLater is Do for work that can wait.
func (r *Registry[A]) DoLater(ctx context.Context, name string, work func(A) error) error {
	return r.do(ctx, name, func(s *Shell) Task { return Task{Do: func() error { return work(s.actor.(A)) }, CanWait: true} })
}

func (r *Registry[A]) do(ctx context.Context, name string, taskFor func(*Shell) Task) error {
	outcome := make(chan error, 1)
	for {
		s := r.load(name)
		if s == nil {
			return errClosing
		}
		task := taskFor(s)
		task.Done = func(err error) { outcome <- err }
		s.Post(task)
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case err := <-outcome:
			if !errors.Is(err, ErrGone) {
				return err
			}
		}
		select {
		case <-s.released:
		case <-r.open.Done():
		}
	}
}

// load gives nil once the registry is closed.
func (r *Registry[A]) load(name string) *Shell {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open.Err() != nil {
		return nil
	}
	if r.shells[name] == nil {
		s := &Shell{name: name, home: &r.home, released: make(chan struct{})}
		s.loop = s.run
		s.inbox.taken = true // until the actor is whole
		s.alarm = time.AfterFunc(Linger, func() { s.Post(Task{Do: s.ring}) })
		s.actor = r.newActor(s)
		r.shells[name] = s
		r.running.Add(1)
		r.crew.Go(s.loop)
	}
	return r.shells[name]
}

func (h *home) release(s *Shell) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.shells, s.name)
	close(s.released)
}

func (h *home) shell(name string) *Shell {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.shells[name]
}

// Loaded gives an actor if it is in memory. Its state is still only for its own goroutine.
func (r *Registry[A]) Loaded(name string) (actor A, ok bool) {
	if s := r.shell(name); s != nil {
		return s.actor.(A), true
	}
	return actor, false
}

// All is Loaded for every actor, by name.
func (r *Registry[A]) All() map[string]A {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := make(map[string]A, len(r.shells))
	for name, s := range r.shells {
		all[name] = s.actor.(A)
	}
	return all
}

// Len counts the actors in memory.
func (r *Registry[A]) Len() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.shells)
}

// Go runs work beside the actors. Its context ends when the registry closes, which waits for it. After that Go does nothing.
func (r *Registry[A]) Go(work func(context.Context)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open.Err() == nil {
		r.running.Go(func() { work(r.open) })
	}
}

// Close stops every actor and waits for them, but not for one that does not return. Their journals stay in the store.
func (r *Registry[A]) Close() {
	defer r.crew.Dismiss()
	r.mu.Lock()
	r.shut()
	for _, s := range r.shells {
		s.Post(Task{Do: func() error {
			s.Stop()
			return nil
		}})
	}
	r.mu.Unlock()
	stopped := make(chan struct{})
	go func() {
		r.running.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(closeWithin):
		r.abandon()
	}
}

func (r *Registry[A]) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, s := range r.shells {
		r.Log.Error().Str(r.Kind, name).Msg("stopping without a " + r.Kind + " that does not answer; its game may be in an endless loop")
		s.inbox.close()
	}
}
