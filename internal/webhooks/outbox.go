// Package webhooks tells a site's back end of events, at least once, from whichever node is up.
//
// An event has the same id on every node. It waits in the store as a document and a job. Once it has been
// delivered the document stays as a mark, for as long as a room could announce the event again.
package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/posting"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// atOnce is how many deliveries a node has under way, which is all that it holds in memory.
	atOnce    = 32
	tryWithin = 15 * time.Second
	retryFor  = 24 * time.Hour
	// waitingLife is how long an event waits for a node that has its receiver.
	waitingLife = 30 * 24 * time.Hour
)

var errPanicked = errors.New("it panicked")

// Receiver is something that is told of events.
type Receiver struct {
	// Name is in the store's keys and in the log, and is the kind of its jobs.
	Name string
	// Deliver makes one try. It may be slow, panic or ignore its context.
	Deliver func(ctx context.Context, id string, body []byte) error
	// OnlyEnds spares it every event but a match's end.
	OnlyEnds bool
}

// outbox holds the events for one receiver.
type outbox struct {
	Receiver
	store store.Store
	log   zerolog.Logger
}

// storedEvent is an event's document.
type storedEvent struct {
	// Body is dropped once the event is delivered, or given up.
	Body  json.RawMessage `json:"body,omitempty"`
	Tries int             `json:"tries,omitempty"`
	// First is the time of the first try.
	First int64 `json:"first,omitempty"`
	// Expires is when the mark of a delivered event can go.
	Expires int64 `json:"expires"`
}

func (o *outbox) key(id string) string { return o.Name + "/" + id }

// update gives the event under a key, or the zero one, to change, which reports whether it did.
func update(s store.Store, key string, change func(*storedEvent) bool) (e storedEvent, err error) {
	err = documents.Change(s, key, func(old []byte) (store.Batch, error) {
		e = storedEvent{}
		_ = json.Unmarshal(old, &e) // a damaged one is none
		named := namedLines(key, e.Body)
		if !change(&e) {
			return store.Batch{}, nil
		}
		life := waitingLife
		if e.Body == nil {
			life = time.Duration(max(1, e.Expires-s.Now())) * time.Millisecond
		}
		batch := store.Batch{Documents: []store.Document{{Data: protocol.Encode(e), Life: life}}, Lazy: true}
		batch.Remove, batch.Add = named, namedLines(key, e.Body)
		return batch, nil
	})
	return e, err
}

// add stores an event unless it is known. It waits only for the store, and is safe to repeat on any node.
func (o *outbox) add(event protocol.Event) error {
	now := o.store.Now()
	if now > event.Until {
		return nil // its mark may have expired
	}
	e, err := update(o.store, o.key(event.ID), func(e *storedEvent) bool {
		if e.Expires != 0 {
			return false
		}
		*e = storedEvent{Body: protocol.Encode(event), Expires: event.Until + time.Hour.Milliseconds()}
		return true
	})
	if err != nil || e.Tries > 0 { // then it has been due, whereas an earlier add may have got no further than this
		return err
	}
	return o.store.Schedule(store.Job{Kind: o.Name, Key: event.ID, At: now})
}

// try is an event's job.
func (o *outbox) try(ctx context.Context, id string) (next int64, err error) {
	e, err := update(o.store, o.key(id), func(e *storedEvent) bool {
		e.Tries, e.First = e.Tries+1, cmp.Or(e.First, o.store.Now())
		return e.Body != nil
	})
	if err != nil || e.Body == nil {
		return 0, err
	}
	if err := o.deliver(ctx, id, e.Body); err != nil {
		if now := o.store.Now(); ctx.Err() != nil || now-e.First < retryFor.Milliseconds() {
			return now + posting.RetryIn(e.Tries, err).Milliseconds(), fmt.Errorf("cannot deliver an event: %v", err) //nolint:errorlint // a receiver's outage is not the store's
		}
		o.log.Error().Str("to", o.Name).Str("event", id).Err(err).Msg("giving up an event that could not be delivered for a day")
	}
	_, err = update(o.store, o.key(id), func(stored *storedEvent) bool {
		*stored = e
		stored.Body = nil
		return true
	})
	return 0, err
}

// deliver does not outlast its context, even if the receiver does. Until then a receiver that never returns holds one place.
func (o *outbox) deliver(ctx context.Context, id string, body []byte) error {
	outcome := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, tryWithin)
		defer cancel()
		err := errPanicked
		defer func() {
			if cause := recover(); cause != nil {
				o.log.Error().Str("event", id).Str("panic", fmt.Sprint(cause)).Bytes("stack", debug.Stack()).Msg(o.Name + " panicked")
			}
			outcome <- err
		}()
		err = o.Deliver(ctx, id, body)
	}()
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
