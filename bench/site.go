package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/parlor/parlor/bench/peers"
	"github.com/parlor/parlor/internal/bench"
)

// A site is everything that one run starts: a server or two, perhaps a Redis, and the driver that plays there.
type site struct {
	*lab
	data   string
	output *os.File
	nodes  []*process
	redis  *process
	visit  bench.Visit
	driver *bench.Driver
	// open ends when the site closes.
	open context.Context
	shut context.CancelFunc
}

// A step starts one part of a site.
type step func(context.Context, *site) error

func (l *lab) openSite() (*site, error) {
	data, err := os.MkdirTemp(l.dir, "data-")
	if err != nil {
		return nil, err
	}
	output, err := os.Create(filepath.Join(l.dir, "output"))
	s := &site{lab: l, data: data, output: output}
	s.open, s.shut = context.WithCancel(context.Background())
	return s, err
}

// close ends the servers first, which leaves the waiting sockets on their ports and not on the ones the load needs.
func (s *site) close() {
	for _, node := range s.nodes {
		node.kill()
	}
	if s.redis != nil {
		s.redis.kill()
	}
	if s.shut(); s.driver != nil {
		s.driver.Close()
	}
	web.CloseIdleConnections()
	s.output.Close()
	os.RemoveAll(s.data)
}

func (s *site) lastOutput() []byte {
	output, _ := os.ReadFile(s.output.Name())
	return output[max(0, len(output)-2000):]
}

// startRedis must come before the servers that are to store in it.
func startRedis(ctx context.Context, s *site) error {
	addr, port, err := freeAddr()
	if err != nil {
		return err
	}
	s.redis, err = spawn(ctx, s.output, addr, listening,
		"redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", s.data, "--save", "", "--loglevel", "warning")
	return err
}

func startParlor(ctx context.Context, s *site) error {
	binary, err := s.parlorBinary(ctx)
	if err != nil {
		return err
	}
	return s.startNode(ctx, binary, "serve", "--rate", "0", "--max-conns-per-ip", "0", "--redis-may-forget")
}

func startFloor(ctx context.Context, s *site) error {
	binary, err := s.build(ctx, "./floor")
	if err != nil {
		return err
	}
	return s.startNode(ctx, binary)
}

// startNode starts a server of Parlor's protocol. A second one takes the second player of every room.
func (s *site) startNode(ctx context.Context, argv ...string) error {
	addr, _, err := freeAddr()
	if err != nil {
		return err
	}
	store := []string{"--data", s.data}
	if s.redis != nil {
		store = []string{"--redis", "redis://" + s.redis.addr}
	}
	node, err := spawn(ctx, s.output, addr, answersReadyz, slices.Concat(argv, store, []string{"--addr", addr})...)
	if err != nil {
		return err
	}
	s.nodes = append(s.nodes, node)
	first := s.visit
	here, err := bench.Parlor(addr)
	s.visit = func(ctx context.Context, v *bench.Visitor) error {
		if first != nil && v.Seat != 1 {
			return first(ctx, v)
		}
		return here(ctx, v)
	}
	return err
}

func startColyseus(ctx context.Context, s *site) error {
	addr, err := s.startPeer(ctx, "peers/colyseus.mjs")
	s.visit = peers.Colyseus(addr, web)
	return err
}

func startBoardgame(ctx context.Context, s *site) error {
	addr, err := s.startPeer(ctx, "peers/boardgame.mjs")
	s.visit = peers.Boardgame(addr)
	return err
}

func (s *site) startPeer(ctx context.Context, script string) (addr string, err error) {
	if err := s.installPeers(ctx); err != nil {
		return "", err
	}
	addr, port, err := freeAddr()
	if err != nil {
		return "", err
	}
	node, err := spawn(ctx, s.output, addr, listening, "node", script, port)
	if err != nil {
		return "", err
	}
	s.nodes = append(s.nodes, node)
	return addr, nil
}
