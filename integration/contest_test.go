//go:build integration

package integration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// contest is a tournament of dice, whose players can look after themselves.
type contest struct {
	t       testing.TB
	sites   []testbed.Site
	host    *testbed.Client
	players []*testbed.Client
	at      testbed.Fields
	path    string

	playing sync.WaitGroup
	ended   atomic.Int32 // players who have heard of the end
	rooms   sync.Map     // each room that anyone was sent to
	matches sync.Map     // each match whose end anyone saw
}

// organize has the host on the first site, and the players on each in turn.
func organize(t testing.TB, sites []testbed.Site, players int, asked testbed.Fields) *contest {
	t.Helper()
	c := &contest{t: t, sites: sites, host: sites[0].Hello(t, "Host")}
	maps.Copy(asked, testbed.Fields{"name": "Cup", "game": "dice"})
	code := c.host.Insist("organize", asked).Want("ok").Get("tournament").Str
	c.at, c.path = testbed.Fields{"tournament": code}, "/api/tournaments/"+code
	for i := range players {
		c.players = append(c.players, sites[i%len(sites)].Hello(t, fmt.Sprint("P", i+1)))
		c.players[i].Insist("enter", c.at).WantOK()
	}
	return c
}

// begin sends the host home, and has the players play to the end, on whichever node answers.
func (c *contest) begin(think time.Duration) *contest {
	c.t.Helper()
	c.host.Insist("begin", c.at).WantOK()
	c.host.Close()
	return c.play(think)
}

func (c *contest) play(think time.Duration) *contest {
	c.t.Cleanup(c.playing.Wait)
	for i, player := range c.players {
		player.Close()
		c.playing.Go(func() {
			for site := i; c.t.Context().Err() == nil; site++ {
				if c.attend(player, c.sites[site%len(c.sites)], think) == nil {
					c.ended.Add(1)
					return
				}
				outlast(100 * time.Millisecond)
			}
		})
	}
	return c
}

// attend is one connection's part. It gives up on anything unexpected, and the next finds its way back.
func (c *contest) attend(player *testbed.Client, site testbed.Site, think time.Duration) error {
	dialing, cancel := context.WithTimeout(c.t.Context(), hopeless)
	defer cancel()
	conn, err := site.Connect(dialing)
	if err != nil {
		return err
	}
	defer conn.Close()
	p := &entrant{Conn: conn, ctx: c.t.Context()}
	p.ask("hello", testbed.Fields{"name": player.Name, "token": player.Token})
	p.ask("follow", c.at)
	for last := ""; p.err == nil; {
		var news testbed.Message
		p.await(func(ctx context.Context) (err error) {
			news, err = p.Take(ctx, func(m testbed.Message) bool { return m.Type == "tournament" })
			return err
		})
		if news.Get("phase").Str == "finished" {
			return nil
		}
		if room := news.Get("room").Str; room != "" && room != last {
			c.rooms.Store(room, true)
			if end := p.playIn(room, think); end.Finished() {
				c.matches.Store(end.Match, true)
			}
			last = room
		}
	}
	return p.err
}

// hopeless is how long a player waits for a node before they try another.
const hopeless = 4 * time.Second

// entrant is a connection that does nothing after its first error.
type entrant struct {
	*testbed.Conn
	ctx context.Context
	err error
}

func (p *entrant) ask(kind string, fields testbed.Fields) {
	ctx, cancel := context.WithTimeout(p.ctx, hopeless)
	defer cancel()
	var reply testbed.Message
	if p.err == nil {
		reply, p.err = p.Request(ctx, kind, fields)
	}
	if reply.Type == "error" && reply.Outcome() != "wrong_phase" { // which is what a second ready gets
		p.err = errors.New(reply.Raw)
	}
}

// await pings while it waits, as the page does.
func (p *entrant) await(wait func(context.Context) error) {
	for p.err == nil {
		ctx, cancel := context.WithTimeout(p.ctx, hopeless/2)
		err := wait(ctx)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			p.err = err
			return
		}
		p.ask("ping", nil)
	}
}

func (p *entrant) playIn(room string, think time.Duration) (state testbed.State) {
	p.ask("join", testbed.Fields{"room": room})
	p.ask("ready", nil)
	for moved := -1; p.err == nil && !state.Finished(); {
		p.await(func(ctx context.Context) (err error) {
			state, err = p.StateWhere(ctx, func(s testbed.State) bool { return s.Room == room && (s.Finished() || s.MyTurn() && s.You.N > moved) })
			return err
		})
		if state.MyTurn() {
			outlast(think)
			moved = state.You.N
			p.ask("move", testbed.Fields{"n": moved, "move": "roll"})
		}
	}
	return state
}

// finish waits for the end of a Swiss, and holds it to the records, and to the rooms and matches that the players saw.
func (c *contest) finish(site testbed.Site, rounds int) {
	t := c.t
	t.Helper()
	testbed.Within(t, 6*testbed.Patience, "every player to hear of the end", func() bool { return int(c.ended.Load()) == len(c.players) })
	view, points := site.JSON(t, c.path), map[string]float64{}
	wantEqual(t, "the rounds", len(view.Get("rounds").Array()), rounds)
	for _, p := range view.Get("rounds|@flatten").Array() {
		for side, result := range p.Get("results").Array() {
			points[p.Get("players").Array()[side].Str] += map[string]float64{"won": 1, "draw": 0.5}[result.Str]
		}
		if p.Get("players.1").Str == "" {
			continue
		}
		if p.Get("matches.#").Int() != 1 {
			t.Fatalf("everyone came, but a pairing is %s", p.Raw)
		}
		record := site.JSON(t, "/api/matches/"+p.Get("matches.0").Str)
		wantEqual(t, "a pairing", p.Get("[players,results]").Raw, record.Get("[seats.#.id,results]").Raw)
		wantEqual(t, "how its match ended", record.Get("reason").Str, "played")
		c.rooms.Delete(p.Get("room").Str)
		c.matches.Delete(p.Get("matches.0").Str)
	}
	for _, player := range view.Get("players").Array() {
		wantEqual(t, "a player's points", player.Get("points").Num, points[player.Get("id").Str])
	}
	for _, stray := range []*sync.Map{&c.rooms, &c.matches} {
		if left := slices.Collect(maps.Keys(maps.Collect(stray.Range))); len(left) > 0 {
			t.Errorf("the players saw %v, which the tournament lacks", left)
		}
	}
}
