package webhooks

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// endPrefix comes before the match's id in the id of its end.
const endPrefix = "end_"

// Events has an outbox for each of a node's receivers, so that none waits for another.
// A node with no receiver still erases names from the events that wait for other nodes.
type Events struct {
	store    store.Store
	outboxes []*outbox
}

// New has a node deliver events to these receivers.
func New(s store.Store, runner *jobs.Runner, log zerolog.Logger, receivers ...Receiver) *Events {
	e := &Events{store: s}
	for _, receiver := range receivers {
		o := &outbox{receiver, s, log}
		e.outboxes = append(e.outboxes, o)
		runner.Handle(o.Name, atOnce, o.try)
	}
	return e
}

// Add stores an event for each receiver that wants it, unless it is known.
func (e *Events) Add(event protocol.Event) (err error) {
	for _, o := range e.outboxes {
		if !o.OnlyEnds || event.Type == protocol.MatchEnded {
			err = errors.Join(err, o.add(event))
		}
	}
	return err
}

// ending is the data of the event match.ended.
type ending struct {
	Match   string          `json:"match"`
	Room    string          `json:"room"`
	Game    string          `json:"game"`
	Tag     string          `json:"tag,omitempty"`
	Seats   []record.Player `json:"seats"`
	Results record.Results  `json:"results"`
	Reason  string          `json:"reason"`
}

// MatchEnded implements [features.Feature].
func (e *Events) MatchEnded(m features.Match) error {
	if len(e.outboxes) == 0 {
		return nil
	}
	// A match can be told of later than usual: if its record was pruned at once, or if its node died part-way and none was up since.
	until := max(m.Ended+features.RepeatWithin.Milliseconds(), min(e.store.Now(), m.Ended+waitingLife.Milliseconds()))
	return e.Add(protocol.Event{
		ID: endPrefix + m.Match, Type: protocol.MatchEnded, Timestamp: time.UnixMilli(m.Ended).UTC(), Until: until + time.Hour.Milliseconds(),
		Data: protocol.Encode(ending{m.Match, m.Room, m.Game, m.Tag, m.Seats, m.Results, m.Reason}),
	})
}

// namedIndex has the keys of the waiting events that name a player.
func namedIndex(player string) string { return "events:" + documents.Alias(player) }

func namedLines(key string, body []byte) (lines []store.Line) {
	for _, seat := range gjson.GetBytes(body, "data.seats").ForEach {
		if !seat.Get("bot").Bool() && !seat.Get("deleted").Bool() && !seat.Get("empty").Bool() {
			lines = append(lines, store.Line{Index: namedIndex(seat.Get("id").Str), Text: key, Life: waitingLife})
		}
	}
	return lines
}

// Erase implements [features.Feature].
func (e *Events) Erase(ctx context.Context, mark erasure.Mark) error {
	return documents.Each(e.store, namedIndex(mark.Player), func(keys []string) error {
		for _, key := range keys {
			if _, match, _ := strings.Cut(key, endPrefix); record.Began(match) > mark.At {
				continue
			}
			_, err := update(e.store, key, func(event *storedEvent) bool {
				event.Body = unname(event.Body, mark.Player)
				return event.Body != nil
			})
			if err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}

// Export implements [features.Feature]. An event that waits has nothing that its match or room lacks.
func (*Events) Export(context.Context, *features.Export) error { return nil }

// unname takes a player out of an event's data, which has seats as a record has.
func unname(body []byte, player string) []byte {
	data := gjson.GetBytes(body, "data")
	if !data.Exists() {
		return body
	}
	return slices.Concat(body[:data.Index], record.Unname([]byte(data.Raw), player), body[data.Index+len(data.Raw):])
}
