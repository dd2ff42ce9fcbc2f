package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/dial"
)

// resendAfter is the pause before a request that got `unavailable` is sent again.
const resendAfter = 250 * time.Millisecond

// Parlor returns the way into the Parlor server at an address: an http, https, ws or wss URL, perhaps with the path
// that the server is mounted under, or a bare host and port.
func Parlor(address string) (Enter, error) {
	url, err := dial.URL(address)
	if err != nil {
		return nil, err
	}
	var players atomic.Int64
	return func(ctx context.Context, room string, seat int) (Client, error) {
		c := &parlorClient{url: url, seat: seat, number: players.Add(1), room: room}
		conn, err := c.knock(ctx)
		if err != nil {
			return nil, err
		}
		c.conn.Store(conn)
		c.life, c.end = context.WithCancel(context.Background())
		return c, nil
	}, nil
}

// parlorClient picks the few fields that it needs out of each frame. Package client decodes whole frames, and waits for
// an ok to each move, which would take a good part of the cores that the load may be sharing with the server.
// BenchmarkReadingAState compares the two.
type parlorClient struct {
	// Set once.
	url    string
	seat   int
	number int64
	life   context.Context
	end    context.CancelFunc

	// mu orders each request with a change of conn, so that none is lost between two. Close must not wait for it.
	mu          sync.Mutex
	conn        atomic.Pointer[Conn]
	lastRequest string

	// Owned by Next.
	room, token                 string
	entered, dropped, saidReady bool
}

// knock opens a connection that says hello and asks for the client's place.
func (c *parlorClient) knock(ctx context.Context) (*Conn, error) {
	conn, err := Dial(ctx, c.url)
	if err != nil {
		return nil, withAdvice(err)
	}
	entrance := `{"type":"join","room":"` + c.room + `"}`
	if c.seat == Spectator {
		entrance = `{"type":"watch","room":"` + c.room + `"}`
	} else if c.room == "" {
		entrance = `{"type":"create","game":"dice","clock":0}`
	}
	// A write fails only if the server has hung up, and then a read has its reason.
	_ = conn.WriteText(fmt.Sprintf(`{"type":"hello","name":"Player %d","token":%q}`, c.number, c.token))
	_ = conn.WriteText(entrance)
	return conn, nil
}

func (c *parlorClient) Next() (Sight, error) {
	if c.dropped {
		return c.comeBack()
	}
	state, err := c.nextState(c.conn.Load())
	if err == nil {
		return c.see(state), nil
	}
	if refusal, refused := errors.AsType[*RefusalError](err); refused {
		if refusal.Code == "unavailable" && c.lastSent() != "" {
			time.Sleep(resendAfter)
			c.request(c.lastSent())
		}
	} else if c.entered && c.life.Err() == nil && !isLimit(err) && !errors.Is(err, errPutOut) {
		c.dropped = true
		return Sight{}, ErrDropped
	}
	return Sight{}, err
}

var errPutOut = errors.New("put out of the room")

func (c *parlorClient) nextState(conn *Conn) ([]byte, error) {
	for {
		frame, err := conn.Read()
		if err != nil {
			return nil, withAdvice(err)
		}
		switch gjson.GetBytes(frame, "type").Str {
		case "state":
			return frame, nil
		case "welcome":
			c.token = gjson.GetBytes(frame, "token").Str
		case "error":
			return nil, withAdvice(&RefusalError{gjson.GetBytes(frame, "code").Str, gjson.GetBytes(frame, "message").Str})
		case "left":
			return nil, fmt.Errorf("%w %s: %s", errPutOut, c.room, gjson.GetBytes(frame, "reason").Str)
		}
	}
}

func (c *parlorClient) see(state []byte) Sight {
	if !c.entered {
		c.room, c.entered = gjson.GetBytes(state, "room").Str, true
	}
	sight := Sight{Room: c.room, Version: int(gjson.GetBytes(state, "seq").Int())}
	if c.seat == Spectator {
		return sight
	}
	phase := gjson.GetBytes(state, "phase").Str
	if phase == "playing" {
		you := gjson.GetBytes(state, "you")
		sight.MyTurn, sight.N = you.Get("moves.0").Exists(), int(you.Get("n").Int())
		c.saidReady = false
	} else if !c.saidReady && (phase != "waiting" || gjson.GetBytes(state, "seats.1").IsObject()) {
		c.saidReady = true
		c.request(`{"type":"ready","salt":"` + rand.Text()[:16] + `"}`)
	}
	return sight
}

func (c *parlorClient) Move(sight Sight) error {
	c.request(roll(sight.N))
	return nil
}

func roll(n int) string { return `{"type":"move","n":` + strconv.Itoa(n) + `,"move":"roll"}` }

// request sends a message that is safe to send twice. If the connection has failed, Next finds out.
func (c *parlorClient) request(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastRequest = message
	_ = c.conn.Load().WriteText(message)
}

func (c *parlorClient) lastSent() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lastRequest
}

func (c *parlorClient) Close() {
	c.end()
	c.conn.Load().Close()
}
