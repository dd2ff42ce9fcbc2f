package peers

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/bench"
)

// Socket.IO's packets, in the namespace of the game.
const (
	socketOpen    = "0"
	socketPing    = "2"
	socketPong    = "3"
	socketConnect = "40/dice,"
	socketEvent   = "42/dice,"
)

// Boardgame returns the way into boardgame.mjs at a host and port. It makes a match when first asked to sync it.
func Boardgame(addr string) bench.Enter {
	return func(ctx context.Context, room string, seat int) (bench.Client, error) {
		conn, err := bench.Dial(ctx, "ws://"+addr+"/socket.io/?EIO=4&transport=websocket")
		if err != nil {
			return nil, err
		}
		if seat == 0 {
			room = rand.Text()[:11]
		}
		return &boardgameClient{conn, room, seat}, nil
	}
}

type boardgameClient struct {
	*bench.Conn
	match string
	seat  int
}

func (c *boardgameClient) Next() (bench.Sight, error) {
	for {
		frame, err := c.Read()
		is := func(packet string) bool { return bytes.HasPrefix(frame, []byte(packet)) }
		switch {
		case err != nil, is(socketEvent + `["matchData"`):
		case is(socketEvent + `["update"`):
			return c.see(frame, "2._stateID"), nil
		case is(socketEvent + `["sync"`):
			return c.see(frame, "2.state._stateID"), nil
		case is(socketOpen):
			err = c.WriteText(socketConnect)
		case is(socketConnect):
			err = c.sync()
		case is(socketPing):
			err = c.WriteText(socketPong)
		default:
			err = fmt.Errorf("unexpected frame from boardgame.io: %s", frame)
		}
		if err != nil {
			return bench.Sight{}, err
		}
	}
}

func (c *boardgameClient) sync() error {
	player := fmt.Sprintf(`"%d"`, c.seat)
	if c.seat == bench.Spectator {
		player = "null"
	}
	return c.WriteText(fmt.Sprintf(socketEvent+`["sync",%q,%s,null,2]`, c.match, player))
}

func (c *boardgameClient) see(event []byte, path string) bench.Sight {
	moves := int(gjson.GetBytes(event[len(socketEvent):], path).Int())
	return bench.Sight{Room: c.match, Version: moves, MyTurn: moves%2 == c.seat, N: moves}
}

func (c *boardgameClient) Move(sight bench.Sight) error {
	const update = socketEvent + `["update",{"type":"MAKE_MOVE","payload":{"type":"roll","args":[],"playerID":"%[1]d"}},%[2]d,%[3]q,"%[1]d"]`
	return c.WriteText(fmt.Sprintf(update, c.seat, sight.N, c.match))
}
