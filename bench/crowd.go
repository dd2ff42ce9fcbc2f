package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/bench"
)

// matchesTogether is how many times two players meet before they look for others.
const matchesTogether = 3

// A crowd is players who use the page: each asks for a quick match, plays it with ids and a clock, says a
// line after it, and stays for rematches.
type crowd struct {
	queue string        // the fields of their request
	think time.Duration // before each move, give or take a half
	// going ends, with its cause, when a tab fails.
	going context.Context
	fail  context.CancelCauseFunc

	// Guarded by mu.
	mu      sync.Mutex
	unseen  map[string]sentMove // by room
	waits   []time.Duration
	playing map[string]bool // the rooms that have had a match begin
}

type sentMove struct {
	by  *tab
	seq int64 // of the state that it answers
	at  time.Time
}

// gatherCrowd returns when everyone has a match.
func (s *site) gatherCrowd(ctx context.Context, rooms int, queue string, think time.Duration) (*crowd, error) {
	c := &crowd{queue: queue, think: think, unseen: map[string]sentMove{}, playing: map[string]bool{}}
	c.going, c.fail = context.WithCancelCause(ctx)
	tabs, err := s.openTabs(ctx, 2*rooms, inRoom)
	if err != nil {
		return nil, err
	}
	for i, t := range tabs {
		go func() { c.fail(c.play(t)) }()
		if i%100 == 99 { // they don't all press the button in the same instant
			time.Sleep(50 * time.Millisecond)
		}
	}
	for deadline := time.Now().Add(startWithin); len(c.rooms()) < rooms; {
		if err := c.pause(10 * time.Millisecond); err != nil || time.Now().After(deadline) {
			return nil, errors.Join(fmt.Errorf("only %d of %d matches began", len(c.rooms()), rooms), err)
		}
	}
	return c, nil
}

func (c *crowd) rooms() (codes []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for code := range c.playing {
		codes = append(codes, code)
	}
	return codes
}

func (c *crowd) pause(d time.Duration) error {
	select {
	case <-time.After(d):
	case <-c.going.Done():
	}
	return context.Cause(c.going)
}

// listen has tabs read all that they are sent.
func (c *crowd) listen(tabs []*tab) {
	for _, t := range tabs {
		go func() { c.fail(t.listen()) }()
	}
}

func (c *crowd) play(t *tab) error {
	for left := ""; ; {
		t.send("queue", c.queue)
		room, err := c.playInRoom(t, left)
		if err != nil {
			return err
		}
		t.send("leave", "")
		left = room
	}
}

// playInRoom ignores what is still on its way from the room that the player has left.
func (c *crowd) playInRoom(t *tab, left string) (room string, err error) {
	answered := "" // the last commit or turn
	for matches := 0; matches < matchesTogether; {
		state, err := t.await("state")
		if err != nil {
			return "", err
		}
		if room = state.Get("room").Str; room == left {
			continue
		}
		phase, seq := state.Get("phase").Str, state.Get("seq").Int()
		c.saw(t, room, seq)
		if phase == "playing" {
			if you := state.Get("you"); you.Get("moves.0").Exists() && you.Get("n").Raw != answered {
				answered = you.Get("n").Raw
				c.move(t, room, seq, you)
			}
		} else if commit := state.Get("commit").Str; commit != answered {
			if answered = commit; phase == "finished" {
				t.send("chat", `"text":"Good game!"`)
				matches++
			}
			if matches < matchesTogether {
				t.ready(state)
			}
		}
	}
	return room, nil
}

func (c *crowd) move(t *tab, room string, seq int64, you gjson.Result) {
	moves := you.Get("moves").Array()
	fields := `"n":` + you.Get("n").Raw + `,"move":` + moves[rand.N(len(moves))].Raw
	send := func() {
		c.mu.Lock()
		c.unseen[room], c.playing[room] = sentMove{t, seq, time.Now()}, true
		c.mu.Unlock()
		t.send("move", fields)
	}
	if c.think == 0 {
		send()
	} else {
		time.AfterFunc(c.think/2+rand.N(c.think), send)
	}
}

func (c *crowd) saw(t *tab, room string, seq int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if move, sent := c.unseen[room]; sent && move.by != t && move.seq < seq {
		c.waits = append(c.waits, time.Since(move.at))
		delete(c.unseen, room)
	}
}

func (c *crowd) takeWaits() (waits []time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	waits, c.waits = c.waits, nil
	return waits
}

// observe gives the figures of one stretch of a crowd's play, which it draws out until it has seen a move.
func (s *site) observe(c *crowd, duration time.Duration) (figures, error) {
	before, err := s.read(c.going)
	if err != nil {
		return nil, err
	}
	c.takeWaits()
	var waits []time.Duration
	for ; len(waits) == 0; waits = c.takeWaits() {
		if err := c.pause(duration); err != nil {
			return nil, err
		}
	}
	after, err := s.read(c.going)
	slices.Sort(waits)
	report := bench.Report{Elapsed: after.at.Sub(before.at), Moves: len(waits)}
	report.Opponent = bench.Waits{P50: waits[len(waits)/2], P99: waits[len(waits)*99/100]}
	return derive(report, before, after), err
}
