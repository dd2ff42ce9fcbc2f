// Package actor is the shell around anything that has a journal, such as a room or a tournament.
//
// An actor's state is owned by one goroutine at a time, which takes tasks from its inbox and has the
// actor advance after each. An idle actor has no goroutine. Its alarm wakes it while it is in memory.
// Once nothing has needed it for a minute it leaves memory, and its reminder, a job in the store, has
// some node load it again when something in it is due.
package actor

import (
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

// Linger is how long an actor stays in memory after it was last used.
var Linger = timing.Settable("linger", time.Minute)

// RetryEvery paces an actor that waits for the store, or for other nodes.
const RetryEvery = 100 * time.Millisecond

// Actor is what a [Shell] runs. Its methods are called on its own goroutine.
type Actor interface {
	// Attempt runs a piece of the actor's work, and gives the error to pass on. It may stop the shell.
	Attempt(work func() error) error
	// Advance does all that needs no request. It follows every task.
	Advance() error
	// Busy follows Advance. It sets the alarm, and reports whether the actor must stay in memory.
	Busy() bool
	// Alarm is the task that the alarm brings.
	Alarm()
	// Due gives the time at which the actor must be loaded even if nobody comes, or 0.
	Due() int64
	// Release is the last call, as the actor leaves memory.
	Release()
}

// replica is a [journal.Replica] of any kind of event.
type replica interface {
	Follow(after uint64, entry store.Entry) error
	ReadAgain()
	Behind() bool
	InDoubt() bool
	Now() int64
}

// Shell runs one actor. Post, PostNews and Run are for any goroutine, and its other methods for the actor's own.
type Shell struct {
	// Set once.
	name     string
	home     *home
	actor    Actor
	stored   store.Journal
	replica  replica
	loop     func() // is run, made once
	released chan struct{}

	// Shared.
	inbox     inbox
	syncAsked atomic.Bool
	waking    atomic.Bool

	// Owned by run.
	alarm    *time.Timer
	alarmAt  time.Time // zero while the alarm is not set
	usedAt   time.Time
	reminder int64 // the time that this node last gave the reminder, or 0 if it is not known
	stopped  bool
}

// Attach opens the shell's journal for a machine. The function that makes the actor must call it.
func Attach[E journal.Event](s *Shell, machine journal.Machine[E]) *journal.Replica[E] {
	s.stored = s.home.Store.Attach(s.home.Prefix+s.name, listener{s})
	r := journal.New(s.stored, machine)
	s.replica = r
	return r
}

// Name is the actor's name in its registry.
func (s *Shell) Name() string { return s.name }

// Stored is the actor's handle on its journal.
func (s *Shell) Stored() store.Journal { return s.stored }

// Post leaves a task for the actor.
func (s *Shell) Post(t Task) {
	if s.inbox.add(t) {
		s.home.crew.Go(s.loop)
	}
}

// PostNews is Post for a task that may be dropped if too many wait. It reports whether the task was taken.
func (s *Shell) PostNews(t Task) bool {
	fits := s.inbox.hasRoomForNews(t)
	if fits {
		s.Post(t)
	}
	return fits
}

// Run is Post, but an idle actor runs on the caller's goroutine, for as long as it has work.
func (s *Shell) Run(t Task) {
	if s.inbox.add(t) {
		s.run()
	}
}

// Use keeps the actor in memory for [Linger]. One that was loaded only for its reminder leaves at once.
func (s *Shell) Use() { s.usedAt = time.Now() }

// Stop has the actor leave memory after its present task.
func (s *Shell) Stop() { s.stopped = true }

// Stopped reports whether Stop has been called.
func (s *Shell) Stopped() bool { return s.stopped }

// WakeIn sets the alarm, but never puts it off. An alarm that is too early does
// no harm, so a move, which only puts a deadline off, costs no timer.
func (s *Shell) WakeIn(wait time.Duration) {
	if at := time.Now().Add(wait); s.alarmAt.IsZero() || at.Before(s.alarmAt) {
		s.alarmAt = at
		s.alarm.Reset(wait)
	}
}

// Until gives the wait for a time by the store's clock.
func (s *Shell) Until(at int64) time.Duration {
	return time.Duration(at-s.replica.Now()) * time.Millisecond
}

func (s *Shell) ring() error {
	s.alarmAt = time.Time{}
	s.actor.Alarm()
	return nil
}

func (s *Shell) run() {
	for !s.stopped {
		work, closed := s.inbox.take()
		if closed {
			break
		}
		if work == nil {
			return
		}
		s.inbox.finish(s.actor.Attempt(work))
		if !s.stopped {
			_ = s.actor.Attempt(s.actor.Advance) // if the store failed, the alarm brings another try
		}
		if !s.stopped {
			s.stayOrLeave()
		}
	}
	s.alarm.Stop()
	s.actor.Release()
	s.stored.Close()
	s.home.release(s)
	s.inbox.close()
	s.home.running.Done()
}

func (s *Shell) stayOrLeave() {
	switch busy := s.actor.Busy(); {
	case s.stopped:
	case s.replica.Behind() || s.replica.InDoubt(): // it may hold what the store has lost
		s.WakeIn(RetryEvery)
	case busy:
	case time.Since(s.usedAt) < Linger:
		s.WakeIn(Linger - time.Since(s.usedAt))
	case s.Remind(s.actor.Due()) == nil:
		s.Stop()
	default:
		s.WakeIn(RetryEvery)
	}
}
