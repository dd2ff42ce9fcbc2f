package actor

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// wakeWithin is how long a reminder waits for an actor, whose game may never return.
const wakeWithin = 10 * time.Second

var errStuck = errors.New("it does not answer")

// Remind sees to it that some node loads the actor by this time, even if this node dies.
// It costs nothing while the last reminder is still to come, and is early enough. For 0 it does nothing.
func (s *Shell) Remind(by int64) error {
	if by == 0 || s.replica.Now() < s.reminder && s.reminder <= by {
		return nil
	}
	return s.schedule(by)
}

// PutOffReminder moves this node's reminder to a time that is much later.
func (s *Shell) PutOffReminder(to int64) {
	if s.reminder != 0 && s.reminder+time.Second.Milliseconds() < to {
		_ = s.schedule(to) // one that is early does no harm
	}
}

// DoubtReminder has the next Remind write to the store, since another node may have moved the reminder, or Redis lost it.
func (s *Shell) DoubtReminder() { s.reminder = 0 }

func (s *Shell) schedule(at int64) error {
	s.reminder = 0
	err := s.home.Store.Schedule(store.Job{Kind: s.home.Kind, Key: s.name, At: at})
	if err == nil {
		s.reminder = at
	}
	return err
}

// Wake is the work of a reminder. It has an actor catch up and advance, and gives the time at which it is due again.
func (r *Registry[A]) Wake(ctx context.Context, name string) (next int64, err error) {
	if s := r.shell(name); s != nil && s.waking.Load() {
		return 0, errStuck
	}
	ctx, cancel := context.WithTimeoutCause(ctx, wakeWithin, errStuck)
	defer cancel()
	due := make(chan int64, 1)
	err = r.do(ctx, name, func(s *Shell) Task {
		s.waking.Store(true)
		return Task{Do: func() error {
			defer s.waking.Store(false)
			s.reminder = 0 // the claim has moved it
			s.replica.ReadAgain()
			if err := s.actor.Advance(); err != nil || s.stopped {
				return err
			}
			next := s.actor.Due()
			if s.reminder == 0 { // or else Advance has scheduled the job again, which stands
				s.reminder = next
			}
			due <- next
			return nil
		}}
	})
	if len(due) > 0 {
		next = <-due
	}
	return next, err
}
