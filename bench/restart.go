package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"
)

// seatPairs gives each two players a match in so many rooms, and the codes of the last, where they stay.
// That has the page's usual clock, and the others one that will not run out.
func (s *site) seatPairs(ctx context.Context, players, rooms int) (tabs []*tab, codes []string, err error) {
	codes = make([]string, s.sized(players/2))
	tabs, err = s.openTabs(ctx, 2*len(codes), `"on":false`)
	for left := rooms; left > 0 && err == nil; left-- {
		clock := 3600
		if left == 1 {
			clock = 60
		}
		err = forEach(len(codes), func(i int) (err error) {
			codes[i], err = beginMatch(tabs[2*i], tabs[2*i+1], clock)
			return err
		})
	}
	return tabs, codes, err
}

func beginMatch(first, second *tab, clock int) (room string, err error) {
	first.send("create", fmt.Sprintf(`"game":"dice","clock":%d`, clock))
	state, err := first.awaitState("phase", "waiting")
	if err != nil {
		return "", err
	}
	room = state.Get("room").Str
	second.send("join", `"room":"`+room+`"`)
	if _, err = second.awaitState("room", room); err != nil {
		return "", err
	}
	first.ready(state)
	second.ready(state)
	if _, err = first.awaitState("phase", "playing"); err != nil {
		return "", err
	}
	first.send("move", `"n":0,"move":"roll"`)
	_, err = second.awaitState("you.moves.0", "roll")
	return room, err
}

// stop sends the server SIGTERM, and gives the time until it has gone.
func (s *site) stop(tabs []*tab) (time.Duration, error) {
	var listeners sync.WaitGroup
	for _, t := range tabs {
		listeners.Go(func() { _ = t.listen(); t.conn.Close() })
	}
	node, began := s.nodes[0], time.Now()
	if err := node.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return 0, err
	}
	<-node.exited
	took := time.Since(began)
	listeners.Wait()
	if s.nodes = nil; !node.cmd.ProcessState.Success() {
		return 0, fmt.Errorf("the server ended with %v", node.cmd.ProcessState)
	}
	return took, nil
}

func stopping(conns int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		tabs, _, err := s.seatPairs(ctx, conns, 1)
		if err != nil {
			return nil, err
		}
		took, err := s.stop(tabs)
		return figures{timeToExit: took.Seconds()}, err
	}
}

// restarting has all players come back at once as the page does. It fails if one has lost on time.
func restarting(players, rooms int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		tabs, codes, err := s.seatPairs(ctx, players, rooms)
		if err != nil {
			return nil, err
		}
		if _, err := s.stop(tabs); err != nil {
			return nil, err
		}
		began := time.Now()
		if err := startParlor(ctx, s); err != nil {
			return nil, err
		}
		var seated sync.WaitGroup
		var all errgroup.Group
		seated.Add(len(tabs))
		for i, t := range tabs {
			all.Go(func() error { return s.comeBack(ctx, t, codes[i/2], sync.OnceFunc(seated.Done)) })
		}
		seated.Wait()
		f := figures{allBack: time.Since(began).Seconds()}
		if err := all.Wait(); err != nil {
			return nil, err
		}
		f[allHavePlaces] = time.Since(began).Seconds()
		proc, err := procfs.NewProc(s.nodes[0].cmd.Process.Pid)
		if err != nil {
			return nil, err
		}
		status, err := proc.NewStatus()
		f[peakMemory] = float64(status.VmHWM) / mib
		return f, err
	}
}

func (s *site) comeBack(ctx context.Context, t *tab, room string, seated func()) error {
	defer seated()
	if err := s.connect(ctx, t); err != nil {
		return err
	}
	t.send("join", `"room":"`+room+`"`)
	t.send("lobby", inRoom)
	state, err := t.await("state")
	if seated(); err == nil && state.Get("phase").Str != "playing" {
		err = errors.New("a match ended during the restart: " + state.Raw)
	}
	if err == nil {
		_, err = t.await("places")
	}
	return err
}
