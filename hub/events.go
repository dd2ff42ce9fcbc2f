package hub

import (
	"context"
	"encoding/json"

	"github.com/parlor/parlor/games"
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
	// Results has one for each seat. That of an empty seat is "", which the webhook has as null.
	Results []games.Result `json:"results"`
	// Reason is "played", "resigned", "removed", "timeout", "agreed", "abandoned" or "aborted".
	Reason string `json:"reason"`
}

// receivers lists those that the site has asked for.
func receivers(s *settings) (all []webhooks.Receiver) {
	if s.webhook != nil {
		all = append(all, webhooks.Receiver{Name: "webhook", Deliver: s.webhook.Post})
	}
	if s.OnEnd != nil {
		all = append(all, webhooks.Receiver{Name: "OnEnd", OnlyEnds: true, Deliver: func(ctx context.Context, _ string, body []byte) error {
			var event struct{ Data Ending }
			if err := json.Unmarshal(body, &event); err != nil {
				return err
			}
			return s.OnEnd(ctx, event.Data)
		}})
	}
	return all
}
