//go:build integration

package integration

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
	"github.com/parlor/parlor/protocol"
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
	for i := range c.players {
		c.send(i, 0, think)
	}
	return c
}

// addLatecomers has more players enter, one at a time until latest.
func (c *contest) addLatecomers(count int, latest, think time.Duration) *contest {
	for late := range count {
		i := len(c.players)
		c.players = append(c.players, c.sites[i%len(c.sites)].Hello(c.t, fmt.Sprint("Late", late+1)))
		c.send(i, latest*time.Duration(late+1)/time.Duration(count), think)
	}
	return c
}

// send has a player attend to the end, after a delay.
func (c *contest) send(i int, delay, think time.Duration) {
	ctx, cfg := c.t.Context(), crowd.Roaming(c.sites, i)
	cfg.Name, cfg.Token = c.players[i].Name, c.players[i].Token
	c.players[i].Close()
	c.playing.Go(func() {
		for ; comesAfter(ctx, delay); delay = 100 * time.Millisecond {
			if c.attend(ctx, cfg, think) == nil {
				c.ended.Add(1)
				return
			}
		}
	})
}

// comesAfter lets a time pass, and gives false if the context ends first.
func comesAfter(ctx context.Context, delay time.Duration) bool {
	select {
	case <-time.After(delay):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// attend is one client's part. It gives up on any refusal, and the next client finds its way back.
func (c *contest) attend(ctx context.Context, cfg client.Config, think time.Duration) error {
	player, err := client.Dial[any, string](ctx, cfg)
	if err != nil {
		return err
	}
	defer player.Close()
	_, err = player.Send(ctx, protocol.Request{Type: "follow", Tournament: c.at["tournament"].(string)})
	for room, moves := "", 0; err == nil; {
		var message protocol.Message
		message, err = player.Next(ctx)
		switch m := message.(type) {
		case *protocol.Error:
			return m
		case *protocol.Tournament:
			if m.Phase == "finished" {
				return nil
			}
			if m.You == nil {
				_, err = player.Send(ctx, protocol.Request{Type: "enter", Tournament: m.Tournament})
			} else if m.Room != "" && m.Room != room {
				room, moves = m.Room, 0
				c.rooms.Store(room, true)
				_, err = player.Send(ctx, protocol.Request{Type: "join", Room: room})
			}
		case *protocol.State[any, string]:
			switch you := m.You; {
			case m.Phase == "finished":
				c.matches.Store(m.Match, true)
			case m.Room != room:
			case m.Phase == "waiting" && !m.Seats[you.Seat].Ready:
				_, err = player.Send(ctx, protocol.Request{Type: "ready"})
			case len(you.Moves) > 0 && you.N >= moves:
				outlast(think)
				moves = you.N + 1
				err = player.Move(ctx, you.N, "roll")
			}
		}
	}
	return err
}

// stopArena has the host say finish, once everyone has played.
func (c *contest) stopArena(site testbed.Site) {
	c.t.Helper()
	testbed.Within(c.t, 6*testbed.Patience, "everyone to have played in the arena", func() bool {
		played := site.JSON(c.t, c.path).Get("rounds.0.#(matches.0)#.players").Raw
		return !slices.ContainsFunc(c.players, func(p *testbed.Client) bool { return !strings.Contains(played, p.ID) })
	})
	c.host.Again(site).Insist("finish", c.at).WantOK()
}

// finish waits for the end, and holds it to the records, and to the rooms and matches that the players saw.
func (c *contest) finish(site testbed.Site, rounds int) {
	t := c.t
	t.Helper()
	testbed.Within(t, 6*testbed.Patience, "every player to hear of the end", func() bool { return int(c.ended.Load()) == len(c.players) })
	view, points := site.JSON(t, c.path), map[string]float64{}
	freeAt := map[string]int64{}
	wantEqual(t, "the players", len(view.Get("players").Array()), len(c.players))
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
		match := site.JSON(t, "/api/matches/"+p.Get("matches.0").Str)
		wantEqual(t, "a pairing", p.Get("[players,results]").Raw, match.Get("[seats.#.id,results]").Raw)
		wantEqual(t, "how its match ended", match.Get("reason").Str, "played")
		for _, player := range p.Get("players").Array() {
			if began := record.Began(match.Get("match").Str); began < freeAt[player.Str] {
				t.Errorf("%s began %s at %d, and was in another match until %d", player.Str, p.Raw, began, freeAt[player.Str])
			}
			freeAt[player.Str] = match.Get("ended").Int()
		}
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
