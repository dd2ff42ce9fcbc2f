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

	"github.com/parlor/parlor/internal/bench"
)

// The first byte of a Colyseus frame.
const (
	colyseusJoin    = 0x0a
	colyseusMessage = 0x0d
	colyseusState   = 0x0e
	colyseusPatch   = 0x0f
)

// Colyseus returns the way into colyseus.mjs at a host and port: a seat reserved over HTTP, and then a WebSocket.
func Colyseus(addr string, web *http.Client) bench.Enter {
	return func(ctx context.Context, room string, seat int) (bench.Client, error) {
		url := "http://" + addr + "/matchmake/joinById/" + room
		if seat == 0 {
			url = "http://" + addr + "/matchmake/create/dice"
		}
		held, err := reserve(ctx, web, url, fmt.Sprintf(`{"name":"Player %d","watch":%t}`, seat+1, seat == bench.Spectator))
		if err != nil {
			return nil, err
		}
		conn, err := bench.Dial(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", addr, held.ProcessID, held.RoomID, held.SessionID))
		if err != nil {
			return nil, err
		}
		return &colyseusClient{Conn: conn, room: held.RoomID, seat: seat}, nil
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

type colyseusClient struct {
	*bench.Conn
	room        string
	seat, moves int
}

func (c *colyseusClient) Next() (bench.Sight, error) {
	for {
		frame, err := c.Read()
		switch {
		case err != nil:
		case len(frame) > 0 && (frame[0] == colyseusState || frame[0] == colyseusPatch):
			return c.see(frame[1:]), nil
		case len(frame) > 0 && frame[0] == colyseusJoin:
			err = c.WriteBinary([]byte{colyseusJoin})
		default:
			err = fmt.Errorf("unexpected frame from Colyseus: %q", frame)
		}
		if err != nil {
			return bench.Sight{}, err
		}
	}
}

// see reads the count of moves, if it has changed. A change is a byte whose low six bits number the field, and then
// the value; 0xff 0 selects the root object.
func (c *colyseusClient) see(changes []byte) bench.Sight {
	changes = bytes.TrimPrefix(changes, []byte{0xff, 0})
	if len(changes) >= 5 && changes[0]&0x3f == 0 {
		c.moves = int(binary.LittleEndian.Uint32(changes[1:]))
	}
	return bench.Sight{Room: c.room, Version: c.moves, MyTurn: c.moves%2 == c.seat}
}

func (c *colyseusClient) Move(bench.Sight) error {
	return c.WriteBinary([]byte{colyseusMessage, 0xa4, 'r', 'o', 'l', 'l'}) // a MessagePack string
}
