// Package webhooks tells a site's back end of events, at least once, from whichever node is at work.
//
// An event waits in the store as a document with a key among the things due. Once it has been
// delivered the document stays as a mark, for as long as a room could announce the event again.
package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// atOnce is how many deliveries a node has under way, which is all that it holds in memory.
	atOnce     = 32
	tryWithin  = 15 * time.Second
	claimEvery = 250 * time.Millisecond
	// lease is how long an event waits if its node dies during a try. A node renews it while the try lasts.
	lease    = 3 * time.Second
	retryFor = 24 * time.Hour
)

var errPanicked = errors.New("it panicked")

// Outbox holds the events for one receiver.
type Outbox struct {
	// Name is in the store's keys and in the log.
	Name  string
	Store store.Store
	// Deliver makes one try. It may be slow, panic or ignore its context.
	Deliver func(ctx context.Context, id string, body []byte) error
	Log     zerolog.Logger
}

// letter is an event as it is stored.
type letter struct {
	// Body is dropped once the event is delivered, or given up.
	Body  json.RawMessage `json:"body,omitempty"`
	Tries int             `json:"tries,omitempty"`
	// First is the time of the first try.
	First   int64 `json:"first,omitempty"`
	Expires int64 `json:"expires"`
}

func (o *Outbox) key(id string) string { return o.Name + "/" + id }

// update gives an event's letter, or the zero one, to change, which reports whether it did.
func (o *Outbox) update(id string, change func(*letter) bool) (letter, error) {
	for {
		var l letter
		stored, err := o.Store.Get(o.key(id))
		if err != nil {
			return l, err
		}
		if _ = json.Unmarshal(stored[0], &l); !change(&l) { // a damaged one is none
			return l, nil
		}
		life := time.Duration(max(1, l.Expires-o.Store.Now())) * time.Millisecond
		if err := o.Store.Put(o.key(id), stored[0], protocol.Encode(l), life); !errors.Is(err, store.ErrChanged) {
			return l, err
		}
	}
}

// Add stores an event unless it is known. It waits only for the store, and is safe to repeat on any node.
func (o *Outbox) Add(e protocol.Event) error {
	now := o.Store.Now()
	if now > e.Until {
		return nil // its mark may have expired
	}
	l, err := o.update(e.ID, func(l *letter) bool {
		if l.Expires != 0 {
			return false
		}
		*l = letter{Body: protocol.Encode(e), Expires: e.Until + (retryFor + lastRetry).Milliseconds()}
		return true
	})
	if err != nil || l.Tries > 0 { // then it has been due, whereas an earlier Add may have got no further than this
		return err
	}
	return o.Store.Schedule(o.Name, e.ID, now)
}

// Run delivers what is due until stop is closed. It does not wait for a Deliver that is under way.
func (o *Outbox) Run(stop <-chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background())
	var trying sync.WaitGroup
	defer trying.Wait()
	defer cancel()
	tick := time.NewTicker(claimEvery)
	defer tick.Stop()
	outcomes, busy := make(chan bool, atOnce), 0
	for backlog := false; ; {
		select {
		case <-stop:
			return
		case <-tick.C:
		case delivered := <-outcomes:
			if busy--; !delivered || !backlog { // so a receiver that is down is tried only so often, however much waits
				continue
			}
		}
		if busy == atOnce {
			continue
		}
		ids, _ := o.Store.Claim(o.Name, atOnce-busy, lease) // the store reports its own outages
		for _, id := range ids {
			trying.Go(func() { outcomes <- o.try(ctx, id) })
		}
		busy += len(ids)
		backlog = busy == atOnce
	}
}

// try leaves an event to come up again after its lease if the store fails, or the node stops.
func (o *Outbox) try(ctx context.Context, id string) (delivered bool) {
	l, err := o.update(id, func(l *letter) bool {
		l.Tries, l.First = l.Tries+1, cmp.Or(l.First, o.Store.Now())
		return l.Body != nil
	})
	if err != nil {
		return false
	}
	if l.Body == nil {
		o.Store.Done(o.Name, id)
		return true
	}
	switch err = o.deliver(ctx, id, l.Body); {
	case err == nil:
	case ctx.Err() != nil:
		return false
	case o.Store.Now()-l.First < retryFor.Milliseconds():
		wait := retryIn(l.Tries, err)
		o.Log.Warn().Str("to", o.Name).Str("event", id).Err(err).Stringer("retry_in", wait).Msg("cannot deliver an event; trying again")
		_ = o.Store.Schedule(o.Name, id, o.Store.Now()+wait.Milliseconds())
		return false
	default:
		o.Log.Error().Str("to", o.Name).Str("event", id).Err(err).Msg("giving up an event that could not be delivered for a day")
	}
	if _, err := o.update(id, func(stored *letter) bool { *stored, stored.Body = l, nil; return true }); err == nil {
		o.Store.Done(o.Name, id)
	}
	return err == nil
}

// deliver keeps other tries away for as long as this one lasts. So a Deliver that never returns holds one place.
func (o *Outbox) deliver(ctx context.Context, id string, body []byte) error {
	outcome := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, tryWithin)
		defer cancel()
		err := errPanicked
		defer func() {
			if cause := recover(); cause != nil {
				o.Log.Error().Str("event", id).Str("panic", fmt.Sprint(cause)).Bytes("stack", debug.Stack()).Msg(o.Name + " panicked")
			}
			outcome <- err
		}()
		err = o.Deliver(ctx, id, body)
	}()
	for {
		select {
		case err := <-outcome:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lease / 3):
			_ = o.Store.Schedule(o.Name, id, o.Store.Now()+lease.Milliseconds())
		}
	}
}
