package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync/atomic"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/bench"
)

// What the page asks for with lobby, in a room and in the lobby itself.
const (
	inRoom  = `"on":false,"places":true`
	inLobby = `"places":true,"changes":true`
)

// A tab is one connection that says what the page says. Any error from the server spoils the run.
type tab struct {
	conn     *bench.Conn
	token    string
	requests atomic.Int64
	received atomic.Int64 // bytes
}

// openTabs connects n players, each of whom says hello and then follows what it is told to.
func (s *site) openTabs(ctx context.Context, n int, follow string) ([]*tab, error) {
	tabs := make([]*tab, n)
	return tabs, forEach(n, func(i int) error {
		tabs[i] = &tab{}
		err := s.connect(ctx, tabs[i])
		if err == nil {
			tabs[i].send("lobby", follow)
		}
		return err
	})
}

// connect gives a tab a new connection, as the player that it was.
func (s *site) connect(ctx context.Context, t *tab) (err error) {
	if t.conn, err = bench.Dial(ctx, "ws://"+s.nodes[0].addr+"/ws"); err != nil {
		return err
	}
	context.AfterFunc(s.open, t.conn.Close)
	t.send("hello", fmt.Sprintf(`"name":"Player %.4s","token":%q`, rand.Text(), t.token))
	welcome, err := t.await("welcome")
	t.token = welcome.Get("token").Str
	return err
}

// forEach calls do with 0 to n-1, some at once.
func forEach(n int, do func(int) error) error {
	var all errgroup.Group
	all.SetLimit(64)
	for i := range n {
		all.Go(func() error { return do(i) })
	}
	return all.Wait()
}

// send makes a request with an id. If the connection has failed, the next read says so.
func (t *tab) send(kind, fields string) {
	if fields != "" {
		fields = "," + fields
	}
	_ = t.conn.WriteText(fmt.Sprintf(`{"type":%q,"id":"%d"%s}`, kind, t.requests.Add(1), fields))
}

func (t *tab) ready(state gjson.Result) {
	t.send("ready", fmt.Sprintf(`"commit":%s,"salt":%q`, state.Get("commit").Raw, rand.Text()))
}

// next gives a message and its type.
func (t *tab) next() (kind string, frame []byte, err error) {
	if frame, err = t.conn.Read(); err != nil {
		return "", nil, err
	}
	t.received.Add(int64(len(frame)))
	if kind = gjson.GetBytes(frame, "type").Str; kind == "error" {
		err = fmt.Errorf("the server said %s", frame)
	}
	return kind, frame, err
}

// await passes over messages of other types.
func (t *tab) await(wanted string) (gjson.Result, error) {
	for {
		if kind, frame, err := t.next(); err != nil || kind == wanted {
			return gjson.ParseBytes(frame), err
		}
	}
}

// awaitState passes over states until one has this text at a path.
func (t *tab) awaitState(path, value string) (gjson.Result, error) {
	for {
		if state, err := t.await("state"); err != nil || state.Get(path).String() == value {
			return state, err
		}
	}
}

// listen reads until the connection ends.
func (t *tab) listen() error {
	_, err := t.await("")
	return err
}
