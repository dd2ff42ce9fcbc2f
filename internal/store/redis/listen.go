package redis

import (
	"context"
	"errors"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

// subscribe returns once Redis has confirmed the node's one subscription.
func (s *Store) subscribe() (*goredis.PubSub, error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	subscription := s.subscriber.Subscribe(ctx, s.channels+s.node)
	if _, err := subscription.ReceiveTimeout(ctx, callTimeout); err != nil {
		return nil, errors.Join(err, subscription.Close())
	}
	return subscription, nil
}

// listen replaces a subscription that is cut, or silent: heartbeats echo through it.
func (s *Store) listen(subscription *goredis.PubSub) {
	for {
		if s.receive(subscription) {
			continue
		}
		_ = subscription.Close()
		for subscription = nil; subscription == nil; subscription, _ = s.subscribe() {
			if !s.pause(retryEvery) {
				return
			}
		}
		s.stale(everyRoom)
		s.Missed()
	}
}

func (s *Store) receive(subscription *goredis.PubSub) bool {
	received, err := subscription.ReceiveTimeout(context.Background(), store.MaxPause)
	message, ok := received.(*goredis.Message)
	if err != nil || !ok {
		return false
	}
	kind, rest, _ := strings.Cut(message.Payload, " ")
	name, rest, _ := strings.Cut(rest, " ")
	attached, _ := s.attached.Load(name)
	switch j, _ := attached.(*journal); {
	case kind == "b":
		s.noteEcho()
	case kind == "p":
		s.Deliver(name, rest)
	case j == nil:
	case kind == "c":
		j.listener.Heard([]byte(rest))
	case kind == "w":
		node, count, _ := strings.Cut(rest, " ")
		spectators, _ := strconv.Atoi(count)
		j.listener.Recounted(node, spectators)
	case kind == "e":
		j.deliver(rest)
	default:
		j.listener.Stale()
	}
	return true
}

func (j *journal) deliver(message string) {
	id, text, _ := strings.Cut(message, " ")
	after, errID := strconv.ParseUint(id, 16, 64)
	if entry, err := store.ParseEntry(text); err == nil && errID == nil {
		j.listener.Appended(after, entry)
	} else {
		j.listener.Stale()
	}
}

// stale asks some of this node's rooms to sync.
func (s *Store) stale(which func(*journal) bool) {
	for _, attached := range s.attached.Range {
		if j := attached.(*journal); which(j) {
			j.listener.Stale()
		}
	}
}

func everyRoom(*journal) bool { return true }
