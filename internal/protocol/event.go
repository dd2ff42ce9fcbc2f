package protocol

import (
	"encoding/json"
	"time"
)

// The types of [Event].
const (
	MatchEnded  = "match.ended"
	TurnStarted = "turn.started"
)

// Event is what a site's back end is told. Its JSON is the body of a webhook.
type Event struct {
	// ID is the same on every node, however often the event is announced.
	ID string `json:"-"`
	// Until is the store's time after which its room, if left alone, is gone and can announce it no more.
	Until int64 `json:"-"`

	Type      string          `json:"type"`
	Timestamp time.Time       `json:"timestamp"`
	Data      json.RawMessage `json:"data"`
}
