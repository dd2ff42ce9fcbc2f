package peers

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/coder/websocket"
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
func Boardgame(addr string) bench.Visit {
	return func(ctx context.Context, v *bench.Visitor) error {
		match, player := cmp.Or(v.Room, rand.Text()[:11]), fmt.Sprintf(`"%d"`, v.Seat)
		if v.Seat == bench.Spectator {
			player = "null"
		}
		see := func(c conn, event []byte, path string) {
			const update = socketEvent + `["update",{"type":"MAKE_MOVE","payload":{"type":"roll","args":[],"playerID":%[1]s}},%[2]d,%[3]q,%[1]s]`
			moves := int(gjson.GetBytes(event[len(socketEvent):], path).Int())
			sight := bench.Sight{Room: match, Version: moves}
			if moves%2 == v.Seat {
				sight.Move = func() { c.write(websocket.MessageText, fmt.Sprintf(update, player, moves, match)) }
			}
			v.Saw(sight)
		}
		return follow(ctx, "ws://"+addr+"/socket.io/?EIO=4&transport=websocket", func(c conn, frame []byte) error {
			is := func(packet string) bool { return bytes.HasPrefix(frame, []byte(packet)) }
			switch {
			case is(socketEvent + `["matchData"`):
			case is(socketEvent + `["update"`):
				see(c, frame, "2._stateID")
			case is(socketEvent + `["sync"`):
				see(c, frame, "2.state._stateID")
			case is(socketOpen):
				c.write(websocket.MessageText, socketConnect)
			case is(socketConnect):
				c.write(websocket.MessageText, fmt.Sprintf(socketEvent+`["sync",%q,%s,null,2]`, match, player))
			case is(socketPing):
				c.write(websocket.MessageText, socketPong)
			default:
				return fmt.Errorf("unexpected frame from boardgame.io: %s", frame)
			}
			return nil
		})
	}
}
