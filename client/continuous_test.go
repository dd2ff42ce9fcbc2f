package client

import (
	"context"
	"net/http/httptest"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/poker"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

func TestALatecomersPlayPassesOverTheMatchThatBeganWithoutThem(t *testing.T) {
	t.Parallel()
	h, err := hub.Open(hub.Config{Games: []*games.Game{poker.Game}, Data: t.TempDir()})
	testbed.Must(t, err)
	web := httptest.NewServer(h)
	defer web.Close()
	defer func() { testbed.Must(t, h.Close()) }()
	ctx, cancel := context.WithTimeout(t.Context(), 3*testbed.Patience)
	defer cancel()
	send := func(c *Client[any, any], r request) *protocol.State[any, any] {
		_, err := c.Send(ctx, r)
		testbed.Must(t, err)
		state, err := c.stateAfter(ctx, nil)
		testbed.Must(t, err)
		return state
	}
	dial := func(name string) *Client[any, any] {
		c, err := Dial[any, any](ctx, Config{URL: web.URL, Name: name})
		testbed.Must(t, err)
		t.Cleanup(c.Close)
		return c
	}
	fold := func(*protocol.State[any, any]) (any, error) { return "fold", nil }

	ada, lin := dial("Ada"), dial("Lin")
	room := send(ada, request{Type: "create", Game: "poker", Seats: 3, Bots: 1}).Room
	send(ada, request{Type: "begin"})
	send(lin, request{Type: "join", Room: room})
	go func() {
		for err := error(nil); err == nil; {
			_, err = ada.Play(ctx, fold)
		}
	}()
	end, err := lin.Play(ctx, fold)
	testbed.Must(t, err)
	same(t, "who played in Lin's seat", end.Played[end.You.Seat].Name, "Lin")
}
