package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"
)

// Think asks the game's Think for the move of a seat that is to move, and turns a panic into an error.
// The move may be illegal, and Think may keep or change the view, so the match is of no use afterwards.
func (m *Match) Think(ctx context.Context, seat, level int, budget time.Duration) (move json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	chosen, err := m.rules.Think(ctx, seat, m.deal.Options, level, budget)
	if err != nil {
		return nil, err
	}
	return json.Marshal(chosen)
}
