package hub

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/webhooks"
)

// Ending is a match that has ended. Its JSON is the data of the webhook match.ended.
type Ending struct {
	// Match is the id of its record. A match may be told of more than once, always under this id.
	Match string `json:"match"`
	Room  string `json:"room"`
	Game  string `json:"game"`
	// Tag is that of its [Arrangement], if it had one.
	Tag   string `json:"tag,omitempty"`
	Seats []Seat `json:"seats"`
	// Results has one for each seat.
	Results []games.Result `json:"results"`
	// Reason is "played", "resigned", "timeout", "agreed" or "abandoned".
	Reason string `json:"reason"`
}

// events has the receivers that the site has asked for. Each has its own outbox, so that neither waits for the other.
type events struct {
	endpoint       *webhooks.Endpoint
	webhook, onEnd *webhooks.Outbox
}

func newEvents(s *settings, kept store.Store) *events {
	e := &events{endpoint: s.webhook}
	if s.webhook != nil {
		e.webhook = &webhooks.Outbox{Name: "webhook", Store: kept, Log: logs.Sampled(s.log), Deliver: s.webhook.Post}
	}
	if s.OnEnd != nil {
		deliver := func(ctx context.Context, _ string, body []byte) error {
			var event struct{ Data Ending }
			if err := json.Unmarshal(body, &event); err != nil {
				return err
			}
			return s.OnEnd(ctx, event.Data)
		}
		e.onEnd = &webhooks.Outbox{Name: "OnEnd", Store: kept, Log: logs.Sampled(s.log), Deliver: deliver}
	}
	return e
}

func (e *events) outboxes() []*webhooks.Outbox {
	return slices.DeleteFunc([]*webhooks.Outbox{e.webhook, e.onEnd}, func(outbox *webhooks.Outbox) bool { return outbox == nil })
}

// announcer gives the function that takes the rooms' events, or nil if nobody wants them.
func (e *events) announcer() func(protocol.Event) error {
	if len(e.outboxes()) == 0 {
		return nil
	}
	return e.add
}

func (e *events) add(event protocol.Event) (err error) {
	if e.webhook != nil {
		err = e.webhook.Add(event)
	}
	if e.onEnd != nil && event.Type == protocol.MatchEnded {
		err = errors.Join(err, e.onEnd.Add(event))
	}
	return err
}

func (e *events) close() {
	if e.endpoint != nil {
		e.endpoint.Close()
	}
}
