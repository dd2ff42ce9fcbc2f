// Package peers has the clients for the two servers that Parlor is compared with, beside the dice game for each.
package peers

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/bench"
)

// The first byte of a Colyseus frame.
const (
	colyseusJoin  = 0x0a
	colyseusState = 0x0e
	colyseusPatch = 0x0f
)

// colyseusRoll is a message whose type is a MessagePack string.
const colyseusRoll = "\x0d\xa4roll"

// Colyseus returns the way into colyseus.mjs at a host and port: a seat reserved over HTTP, and then a WebSocket.
func Colyseus(addr string, web *http.Client) bench.Visit {
	return func(ctx context.Context, v *bench.Visitor) error {
		url := "http://" + addr + "/matchmake/joinById/" + v.Room
		if v.Seat == 0 {
			url = "http://" + addr + "/matchmake/create/dice"
		}
		held, err := reserve(ctx, web, url, fmt.Sprintf(`{"name":"Player %d","watch":%t}`, v.Seat+1, v.Seat == bench.Spectator))
		if err != nil {
			return err
		}
		sight := bench.Sight{Room: held.RoomID}
		return follow(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", addr, held.ProcessID, held.RoomID, held.SessionID), func(c conn, frame []byte) error {
			switch {
			case len(frame) > 0 && (frame[0] == colyseusState || frame[0] == colyseusPatch):
				sight.Version, sight.Move = max(sight.Version, movesIn(frame[1:])), nil
				if sight.Version%2 == v.Seat {
					sight.Move = func() { c.write(websocket.MessageBinary, colyseusRoll) }
				}
				v.Saw(sight)
			case len(frame) > 0 && frame[0] == colyseusJoin:
				c.write(websocket.MessageBinary, string(frame[:1]))
			default:
				return fmt.Errorf("unexpected frame from Colyseus: %q", frame)
			}
			return nil
		})
	}
}

type reservation struct{ ProcessID, RoomID, SessionID string }

func reserve(ctx context.Context, web *http.Client, url, options string) (held reservation, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(options))
	if err != nil {
		return held, err
	}
	req.Header.Set("Content-Type", "application/json")
	res, err := web.Do(req)
	if err != nil {
		return held, err
	}
	defer res.Body.Close()
	if json.NewDecoder(res.Body).Decode(&held) != nil || held.RoomID == "" {
		return held, fmt.Errorf("%s reserved no seat: %s", url, res.Status)
	}
	return held, nil
}

// movesIn reads the count of moves, or 0 if it has not changed. A change is a byte whose low six bits number
// the field, and then the value; 0xff 0 selects the root object.
func movesIn(changes []byte) int {
	changes = bytes.TrimPrefix(changes, []byte{0xff, 0})
	if len(changes) < 5 || changes[0]&0x3f != 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(changes[1:]))
}
