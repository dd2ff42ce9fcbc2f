package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/protocol"
)

// The loads that people bring in browsers.

var (
	quickDice  = protocol.Request{Type: "queue", Game: "dice"}
	quickChess = protocol.Request{Type: "queue", Game: "chess", Bank: 600}
)

// matchesTogether is how many times two players meet before they look for others.
const matchesTogether = 3

// usePage is a visitor who asks for a quick match, plays it with ids and a clock, says a line after it, and stays for rematches.
func (s *site) usePage(queue protocol.Request) bench.Visit {
	return func(ctx context.Context, v *bench.Visitor) error {
		matches := 0
		between := func(ctx context.Context, tab *bench.Client, state gjson.Result) (ready bool, err error) {
			if state.Get("phase").Str == "waiting" {
				if matches == 0 {
					err = send(ctx, tab, inRoom)
				}
				return true, err
			}
			matches++
			requests, stays := []protocol.Request{{Type: "chat", Text: "Good game!"}}, matches%matchesTogether != 0
			if !stays {
				requests = append(requests, protocol.Request{Type: "leave"}, queue)
			}
			return stays, send(ctx, tab, requests...)
		}
		return bench.Script{Config: s.clientConfig(), Request: queue, Between: between}.Visit(ctx, v)
	}
}

// gatherPages returns when everyone has a room.
func (s *site) gatherPages(ctx context.Context, rooms int, queue protocol.Request, think time.Duration) error {
	s.driver = bench.NewDriver(s.usePage(queue), rooms, 0)
	s.driver.Think(think)
	err := s.driver.Gather(ctx)
	for deadline := time.Now().Add(startWithin); err == nil && len(s.driver.Rooms()) < rooms; {
		if _, err = s.driver.Observe(ctx, 10*time.Millisecond); time.Now().After(deadline) {
			return fmt.Errorf("only %d of %d rooms were made", len(s.driver.Rooms()), rooms)
		}
	}
	return err
}

// observe gives the figures of one stretch of play, which it draws out until it has seen a move.
func (s *site) observe(ctx context.Context, duration time.Duration) (figures, error) {
	for {
		f, err := s.measured(ctx, func() (bench.Report, error) { return s.driver.Observe(ctx, duration) })
		if err != nil || s.driver.Report().Moves > 0 {
			return f, err
		}
	}
}

// pagePath is flatOut by way of all that the page does.
func pagePath(rooms int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gatherPages(ctx, s.sized(rooms), quickDice, 0); err != nil {
			return nil, err
		}
		if _, err := s.observe(ctx, s.warm); err != nil {
			return nil, err
		}
		return s.observe(ctx, s.duration)
	}
}

// busyLobby has visitors follow a lobby whose rooms each move once a second.
func busyLobby(visitors, rooms int, follow protocol.Request) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gatherPages(ctx, s.sized(rooms), quickDice, s.warm/3); err != nil {
			return nil, err
		}
		var received atomic.Int64
		cfg := s.clientConfig()
		cfg.OnFrame = func(frame []byte) { received.Add(int64(len(frame))) }
		if _, err := s.openTabs(ctx, s.sized(visitors), cfg, follow); err != nil {
			return nil, err
		}
		if _, err := s.observe(ctx, 4*s.warm); err != nil { // until matches end all the time
			return nil, err
		}
		before, began := received.Load(), time.Now()
		f, err := s.observe(ctx, 5*s.duration)
		if err == nil {
			f[bytesToPage] = float64(received.Load()-before) / 1000 / float64(s.sized(visitors)) / time.Since(began).Seconds()
		}
		return f, err
	}
}

// chessNight has rated games that move at a person's pace, and spectators at one of them.
func chessNight(games, spectators int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gatherPages(ctx, s.sized(games), quickChess, s.warm); err != nil {
			return nil, err
		}
		cfg := s.clientConfig()
		cfg.OnFrame = func([]byte) {}
		if _, err := s.openTabs(ctx, s.sized(spectators), cfg, inRoom, protocol.Request{Type: "watch", Room: s.driver.Rooms()[0]}); err != nil {
			return nil, err
		}
		if _, err := s.observe(ctx, 2*s.warm); err != nil {
			return nil, err
		}
		return s.observe(ctx, 5*s.duration)
	}
}

// besideReaders takes a measure while some fetch the leaderboard as fast as they are answered.
func besideReaders(readers int, m measure) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		reading, stop := context.WithCancel(ctx)
		var all errgroup.Group
		for range readers {
			all.Go(func() (err error) {
				for reading.Err() == nil && err == nil {
					err = fetch("http://" + s.nodes[0].addr + "/api/leaderboard?game=dice")
				}
				return err
			})
		}
		f, err := m(ctx, s)
		stop()
		return f, errors.Join(err, all.Wait())
	}
}

func fetch(url string) error {
	res, err := web.Get(url)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if _, err = io.Copy(io.Discard, res.Body); res.StatusCode != http.StatusOK {
		return errors.New(url + " answered " + res.Status)
	}
	return err
}
