package hub

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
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

func (h *Hub) configureEvents(cfg Config) error {
	if cfg.OnEnd != nil {
		h.events.onEnd = &webhooks.Outbox{Name: "OnEnd", Deliver: func(ctx context.Context, _ string, body []byte) error {
			var event struct{ Data Ending }
			if err := json.Unmarshal(body, &event); err != nil {
				return err
			}
			return cfg.OnEnd(ctx, event.Data)
		}}
	}
	if cfg.WebhookURL == "" && cfg.WebhookSecret == "" {
		return nil
	}
	url, err := webhooks.ParseURL(cfg.WebhookURL)
	if err != nil {
		return &ConfigError{"WebhookURL", err}
	}
	secret, err := webhooks.ParseSecret(cfg.WebhookSecret)
	if err != nil {
		return &ConfigError{"WebhookSecret", err}
	}
	h.events.endpoint = webhooks.NewEndpoint(url, secret)
	h.events.webhook = &webhooks.Outbox{Name: "webhook", Deliver: h.events.endpoint.Post}
	return nil
}

// startEvents gives the function that takes the rooms' events, or nil if nobody wants them.
func (h *Hub) startEvents() (announce func(protocol.Event) error) {
	for _, outbox := range []*webhooks.Outbox{h.events.webhook, h.events.onEnd} {
		if outbox != nil {
			outbox.Store, outbox.Log, announce = h.store, logs.Sampled(h.log), h.events.add
			h.running.Go(func() { outbox.Run(h.stop) })
		}
	}
	return announce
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
