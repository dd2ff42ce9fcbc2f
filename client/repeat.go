package client

import (
	"slices"

	"github.com/parlor/parlor/protocol"
)

// These rules are those of static/connection.js.

var repeatable = []string{
	"queue", "join", "watch", "ready", "move", "offer", "back", "leave", "detach", "lobby", "ping", "rename", "listen",
	"follow", "amend", "enter", "pause", "withdraw", "begin", "finish",
}

// alreadyCounted says how a repeated request is refused when the first one counted.
var alreadyCounted = map[string][]string{
	"move":  {"stale_move"},
	"ready": {"wrong_phase"},
	"offer": {"stale_move", "wrong_phase", "rate_limited"},
	// To finish an open tournament deletes it.
	"finish": {"not_found"},
}

// isRepeatable leaves out a "no" to an offer, since a second might decline a later one that the player has not seen.
func isRepeatable(request protocol.Request) bool {
	return slices.Contains(repeatable, request.Type) && (request.Type != "offer" || !isOff(request))
}

func isOff(request protocol.Request) bool { return request.On != nil && !*request.On }

func isTemporary(refusal *protocol.Error) bool {
	return refusal.Code == "unavailable" || refusal.Code == "rate_limited"
}

func worthRepeating[V, M any](p *call, refusal *protocol.Error, state *protocol.State[V, M]) bool {
	if refusal.Code != "rate_limited" {
		return refusal.Code == "unavailable" && isRepeatable(p.request)
	}
	// The limit on asides lasts until the seat's next turn, which is too long to wait.
	isAside := state != nil && state.You != nil && len(state.You.Asides) > 0 && !slices.Contains(state.Turn, state.You.Seat)
	return p.answer == nil || p.request.Type == "ready" || p.request.Type == "move" && !isAside
}
