package client

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/parlor/parlor/protocol"
)

// overtaken are the refusals of an answer to a state that is no longer the latest. The next state says what to do.
var overtaken = []string{"not_in_room", "not_seated", "stale_move", "wrong_phase", "not_your_turn"}

// Play plays one match, once the client is in the queue or has a seat, and gives its last state. It says ready,
// and calls choose for each move. Call it again for a rematch. It takes no message away from [Client.Next].
// At a continuous table it passes over a match that began without the player.
//
// It stops early, and the seat stays the player's, if choose fails or gives an illegal move. If the client
// is put out of the room, the error has the code not_in_room.
func (c *Client[V, M]) Play(ctx context.Context, choose func(*protocol.State[V, M]) (M, error)) (*protocol.State[V, M], error) {
	state, err := c.stateAfter(ctx, nil)
	earlier := ""
	if err == nil && state.Phase == "finished" {
		earlier = state.Match
	}
	var moved *protocol.State[V, M] // An ok may come before the state that shows the move.
	for ; err == nil; state, err = c.stateAfter(ctx, state) {
		var failure error
		switch you := state.You; {
		case you == nil:
			return nil, refusal("not_seated", "the client only watches room "+state.Room)
		case state.Phase == "finished" && state.Match != earlier && state.Played[you.Seat].ID == state.Seats[you.Seat].ID:
			return state, nil
		case state.Phase != "playing" && !state.Seats[you.Seat].Ready:
			_, failure = c.Send(ctx, protocol.Request{Type: "ready", Commit: state.Commit, Salt: rand.Text()})
		case state.Seats[you.Seat].Away && state.Out[you.Seat] == "":
			_, failure = c.Send(ctx, protocol.Request{Type: "back"})
		case len(you.Moves) > 0 && (moved == nil || moved.Match != state.Match || moved.You.N != you.N):
			move, err := choose(state)
			if err != nil {
				return nil, err
			}
			if failure = c.Move(ctx, you.N, move); failure == nil {
				moved = state
			}
		}
		if failure != nil && !c.wasOvertaken(state, failure) {
			return nil, failure
		}
	}
	return nil, err
}

// wasOvertaken reports whether the answer to a state was refused only because the room has moved on.
func (c *Client[V, M]) wasOvertaken(state *protocol.State[V, M], err error) bool {
	refused, is := errors.AsType[*protocol.Error](err)
	latest := c.news.latest()
	return is && (slices.Contains(overtaken, refused.Code) || refused.Code == "illegal_move" && (latest == nil || latest.Seq != state.Seq))
}

// stateAfter waits until the latest state is another than the given one.
func (c *Client[V, M]) stateAfter(ctx context.Context, seen *protocol.State[V, M]) (state *protocol.State[V, M], err error) {
	var nowhere error
	err = c.await(ctx, func(n *news[V, M]) bool {
		state, nowhere = n.state, n.nowhere
		return state != nil && state != seen || nowhere != nil
	})
	if err != nil {
		return nil, err
	}
	return state, nowhere
}
