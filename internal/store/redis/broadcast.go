package redis

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// broadcastProbes is enough slots for some to be on another shard than the node's channel.
const broadcastProbes = 16

var errShardedPublish = errors.New("what is published in one slot does not reach a subscriber in another, so nodes could not share a room; " +
	"use a Redis whose PUBLISH is not sharded, and so not ElastiCache Serverless")

// checkBroadcast refuses a Redis on which a room's script cannot reach a node's channel.
// Nothing else may be reading the subscription.
func (s *Store) checkBroadcast(subscription *goredis.PubSub) error {
	unheard := map[string]string{} // message → key
	for i := range broadcastProbes {
		unheard["probe "+strconv.Itoa(i)] = s.key("probe", strconv.Itoa(i), "broadcast")
	}
	// The shards of a new Cluster may take a moment to link up, so the probes are repeated.
	for range callTimeout / retryEvery {
		var calls []*call
		for message, key := range unheard {
			calls = append(calls, publishScript.with(1, key, s.channels+s.node, message))
		}
		if outage := roundTrip(s.client, calls); outage != nil {
			return fmt.Errorf("a script cannot publish, which needs the channels &%s* and a Redis whose PUBLISH is not sharded: %w", s.prefix, outage)
		}
		crossOff(subscription, unheard, retryEvery)
		if len(unheard) == 0 {
			return nil
		}
	}
	return errShardedPublish
}

// crossOff deletes each message that arrives, until none is left or none has come for a while.
func crossOff(subscription *goredis.PubSub, unheard map[string]string, patience time.Duration) {
	for len(unheard) > 0 {
		received, err := subscription.ReceiveTimeout(context.Background(), patience)
		if err != nil {
			return
		}
		if message, ok := received.(*goredis.Message); ok {
			delete(unheard, message.Payload)
		}
	}
}
