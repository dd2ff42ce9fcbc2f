package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

// resendAfter is the pause before a request that got `unavailable` is sent again.
const resendAfter = 250 * time.Millisecond

// Parlor returns the way into the Parlor server at an address: an http, https, ws or wss URL, perhaps with the path
// that the server is mounted under, or a bare host and port.
func Parlor(address string) (Enter, error) {
	url, err := socketURL(address)
	if err != nil {
		return nil, err
	}
	var players atomic.Int64
	return func(ctx context.Context, room string, seat int) (Client, error) {
		conn, err := Dial(ctx, url)
		if err != nil {
			return nil, withAdvice(err)
		}
		// A write fails only if the server has hung up, and then Next has its reason.
		_ = conn.WriteText(fmt.Sprintf(`{"type":"hello","name":"Player %d"}`, players.Add(1)))
		_ = conn.WriteText(entrance(room, seat))
		return &parlorClient{Conn: conn, seat: seat}, nil
	}, nil
}

func entrance(room string, seat int) string {
	switch seat {
	case 0:
		return `{"type":"create","game":"dice","clock":0}`
	case Spectator:
		return `{"type":"watch","room":"` + room + `"}`
	default:
		return `{"type":"join","room":"` + room + `"}`
	}
}

// parlorClient picks the few fields that it needs out of each frame. Decoding whole frames would take a good part of
// the cores that the load may be sharing with the server.
type parlorClient struct {
	*Conn
	seat        int
	lastRequest atomic.Pointer[string]

	// Owned by Next.
	room      string
	saidReady bool
}

func (c *parlorClient) Next() (Sight, error) {
	for {
		frame, err := c.Read()
		if err != nil {
			return Sight{}, withAdvice(err)
		}
		switch gjson.GetBytes(frame, "type").Str {
		case "state":
			return c.see(frame)
		case "error":
			return Sight{}, c.refused(frame)
		case "left":
			return Sight{}, fmt.Errorf("put out of room %s: %s", c.room, gjson.GetBytes(frame, "reason").Str)
		}
	}
}

func (c *parlorClient) see(state []byte) (Sight, error) {
	if c.room == "" {
		c.room = gjson.GetBytes(state, "room").Str
	}
	sight := Sight{Room: c.room, Version: int(gjson.GetBytes(state, "seq").Int())}
	if c.seat == Spectator {
		return sight, nil
	}
	phase := gjson.GetBytes(state, "phase").Str
	if phase == "playing" {
		you := gjson.GetBytes(state, "you")
		sight.MyTurn, sight.N = you.Get("moves.0").Exists(), int(you.Get("n").Int())
		c.saidReady = false
		return sight, nil
	}
	if c.saidReady || phase == "waiting" && !gjson.GetBytes(state, "seats.1").IsObject() {
		return sight, nil
	}
	c.saidReady = true
	return sight, c.request(`{"type":"ready","salt":"` + rand.Text()[:16] + `"}`)
}

func (c *parlorClient) refused(frame []byte) error {
	refusal := &RefusalError{gjson.GetBytes(frame, "code").Str, gjson.GetBytes(frame, "message").Str}
	if last := c.lastRequest.Load(); last != nil && refusal.Code == "unavailable" {
		time.Sleep(resendAfter)
		if err := c.WriteText(*last); err != nil {
			return err
		}
	}
	return withAdvice(refusal)
}

func (c *parlorClient) Move(sight Sight) error {
	return c.request(`{"type":"move","n":` + strconv.Itoa(sight.N) + `,"move":"roll"}`)
}

// request sends a message that is safe to send twice.
func (c *parlorClient) request(message string) error {
	c.lastRequest.Store(&message)
	return c.WriteText(message)
}
