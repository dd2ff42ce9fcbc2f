package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

// The loads that people bring in browsers.

const (
	quickDice  = `"game":"dice"`
	quickChess = `"game":"chess","bank":600`
)

// pagePath is flatOut by way of all that the page does.
func pagePath(rooms int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		c, err := s.gatherCrowd(ctx, s.sized(rooms), quickDice, 0)
		if err == nil {
			err = c.pause(s.warm)
		}
		if err != nil {
			return nil, err
		}
		return s.observe(c, s.duration)
	}
}

// busyLobby has visitors follow a lobby whose rooms each move once a second.
func busyLobby(visitors, rooms int, follow string) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		c, err := s.gatherCrowd(ctx, s.sized(rooms), quickDice, s.warm/3)
		if err != nil {
			return nil, err
		}
		tabs, err := s.openTabs(ctx, s.sized(visitors), follow)
		if err != nil {
			return nil, err
		}
		c.listen(tabs)
		if err := c.pause(4 * s.warm); err != nil { // until matches end all the time
			return nil, err
		}
		received := func() (bytes float64) {
			for _, t := range tabs {
				bytes += float64(t.received.Load())
			}
			return bytes
		}
		before, began := received(), time.Now()
		f, err := s.observe(c, 5*s.duration)
		if err == nil {
			f[bytesToPage] = (received() - before) / 1000 / float64(len(tabs)) / time.Since(began).Seconds()
		}
		return f, err
	}
}

// chessNight has rated games that move at a person's pace, and spectators at one of them.
func chessNight(games, spectators int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		c, err := s.gatherCrowd(ctx, s.sized(games), quickChess, s.warm)
		if err != nil {
			return nil, err
		}
		tabs, err := s.openTabs(ctx, s.sized(spectators), inRoom)
		if err != nil {
			return nil, err
		}
		c.listen(tabs)
		watch := `"room":"` + c.rooms()[0] + `"`
		for _, t := range tabs {
			t.send("watch", watch)
		}
		if err := c.pause(2 * s.warm); err != nil {
			return nil, err
		}
		return s.observe(c, 5*s.duration)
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
