package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/protocol"
)

// seatPairs gives each two players a match in so many rooms, and the codes of the last, where they stay.
// That has the page's usual clock, and the others one that will not run out.
func (s *site) seatPairs(ctx context.Context, players, rooms int) (tabs []*bench.Client, codes []string, err error) {
	codes = make([]string, s.sized(players/2))
	cfg := s.clientConfig()
	cfg.OnRetry = func(error) { <-s.open.Done() } // so that they all come back at one time, as new clients
	tabs, err = s.openTabs(ctx, 2*len(codes), cfg)
	for left := rooms; left > 0 && err == nil; left-- {
		clock := 3600
		if left == 1 {
			clock = 60
		}
		err = bench.InParallel(ctx, len(codes), func(ctx context.Context, i int) (err error) {
			codes[i], err = beginMatch(ctx, tabs[2*i], tabs[2*i+1], clock)
			return err
		})
	}
	return tabs, codes, err
}

func beginMatch(ctx context.Context, first, second *bench.Client, clock int) (room string, err error) {
	ready := protocol.Request{Type: "ready"}
	if err := send(ctx, first, protocol.Request{Type: "create", Game: "dice", Clock: &clock}, ready); err != nil {
		return "", err
	}
	made, err := await(ctx, first, func(s *state) bool { return s.Phase == "waiting" })
	if err != nil {
		return "", err
	}
	if err := send(ctx, second, protocol.Request{Type: "join", Room: made.Room}, ready); err != nil {
		return "", err
	}
	if _, err := await(ctx, first, func(s *state) bool { return s.Phase == "playing" }); err != nil {
		return "", err
	}
	return made.Room, first.Move(ctx, 0, json.RawMessage(`"roll"`))
}

// stop sends the server SIGTERM, and gives the time until it has gone.
func (s *site) stop() (time.Duration, error) {
	node, began := s.nodes[0], time.Now()
	if err := node.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return 0, err
	}
	<-node.exited
	s.nodes = nil
	if !node.cmd.ProcessState.Success() {
		return 0, fmt.Errorf("the server ended with %v", node.cmd.ProcessState)
	}
	return time.Since(began), nil
}

func stopping(conns int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if _, _, err := s.seatPairs(ctx, conns, 1); err != nil {
			return nil, err
		}
		took, err := s.stop()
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
		if _, err := s.stop(); err != nil {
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

func (s *site) comeBack(ctx context.Context, old *bench.Client, room string, seated func()) error {
	defer seated()
	cfg := s.clientConfig()
	cfg.Token = old.Welcome().Token
	tab, err := s.openTab(ctx, cfg, protocol.Request{Type: "join", Room: room})
	if err != nil {
		return err
	}
	back, err := await(ctx, tab, func(*state) bool { return true })
	if err != nil {
		return err
	}
	seated()
	if back.Phase != "playing" {
		return errors.New("a match ended during the restart, by " + back.Reason)
	}
	if err := send(ctx, tab, inRoom); err != nil {
		return err
	}
	_, err = await(ctx, tab, func(*protocol.Places) bool { return true })
	return err
}
