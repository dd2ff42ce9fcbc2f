package simulation

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/rs/zerolog"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/outside"
	"github.com/parlor/parlor/internal/testbed/toys"
)

const (
	adminToken    = "the token of the simulation's admin"
	webhookSecret = "whsec_c2ltdWxhdGlvbiBzaW11bGF0aW9uIHNpbXVsYXRpb24="
	// These names lead only to a node's links. No proxy is asked for localhost.
	redisHost, receiverHost, nodeHost = "localhost:1", "localhost:2", "localhost:3"
)

// node is one life of a server, from its start until it stops or dies.
type node struct {
	// Set once.
	name                          string
	world                         *world
	hub                           *hub.Hub
	server                        *http.Server
	client                        *http.Client
	toPeople, toRedis, toReceiver *link
	disk                          *disk // nil on Redis

	dead atomic.Bool
	trap atomic.Pointer[armedTrap]
}

// trap strikes a node in the middle of its work, at one of its calls to the store.
type trap struct {
	strike func(*node)
	// atAnswers counts Redis's answers too. To a node that dies, a lost answer is the same as a next call that is never made.
	atAnswers bool
}

type armedTrap struct {
	trap
	left atomic.Int32
}

var (
	death    = trap{strike: (*node).kill}
	cutting  = trap{cutOff, true}
	stalling = trap{stall, true}
)

// arm has a trap spring at a moment, counted from 1.
func (n *node) arm(t trap, moment int) {
	armed := &armedTrap{trap: t}
	armed.left.Store(int32(moment))
	n.trap.Store(armed)
}

// clearTrap reports whether the trap has sprung, as it has if the node is gone.
func (n *node) clearTrap() bool {
	t := n.trap.Swap(nil)
	return t == nil || t.left.Load() <= 0
}

func (n *node) touchStore() {
	if t := n.trap.Load(); t != nil && t.left.Add(-1) == 0 {
		t.strike(n)
	}
}

func (n *node) hearStore() {
	if t := n.trap.Load(); t != nil && t.atAnswers {
		n.touchStore()
	}
}

func startNode(w *world, name string) *node {
	people := newListener()
	n := &node{name: name, world: w, toPeople: &link{serve: people.serve}, toReceiver: &link{serve: w.receiver.listener.serve}}
	n.toRedis = &link{serve: func(conn net.Conn) { w.redis.Server().ServeConn(conn) }, onSend: n.touchStore, onAnswer: n.hearStore}
	n.client = &http.Client{Transport: &http.Transport{DialContext: n.toPeople.dial}}
	cfg := hub.Config{
		Games: []*games.Game{dice.Game, rps.Game, chess.Game, hearts.Game, toys.Riddle, toys.Wager}, Data: w.dir, Keep: w.keep, Limits: hub.Limits{Rate: -1},
		AdminToken: adminToken, WebhookURL: "http://" + receiverHost, WebhookSecret: webhookSecret, PushOrigins: []string{"http://" + receiverHost},
		Log: new(zerolog.New(n).Level(zerolog.WarnLevel)),
	}
	if w.redis != nil {
		cfg.Redis = redisHost
	} else {
		n.disk = w.disk
		outside.Files = n.disk.watched(n.touchStore)
	}
	outside.Dialer = func(outside.Dial) outside.Dial { return n.dial }
	var err error
	n.hub, err = hub.Open(cfg)
	if err != nil {
		fail("a node starts: %w", err)
	}
	n.server = &http.Server{Handler: n.hub}
	go func() { _ = n.server.Serve(people) }() // until it is closed
	return n
}

func (n *node) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if address == redisHost {
		return n.toRedis.dial(ctx, network, address)
	}
	return n.toReceiver.dial(ctx, network, address)
}

// Write takes a line of the node's log.
func (n *node) Write(line []byte) (int, error) {
	if !n.dead.Load() {
		n.world.tell("    %s logs %s", n.name, strings.TrimSpace(string(line)))
		if gjson.GetBytes(line, "level").Str == "error" {
			n.world.errors.add(gjson.GetBytes(line, "message").Str)
		}
	}
	return len(line), nil
}

// kill is a crash: from now on, nothing that the node does reaches a person, a store or the receiver. Any goroutine may call it.
func (n *node) kill() {
	if n.dead.Swap(true) {
		return
	}
	n.world.tell("  %s dies", n.name)
	n.cutLinks()
	if n.disk != nil {
		n.disk.cutPower()
	}
}

func (n *node) cutLinks() {
	n.toPeople.cut()
	n.toReceiver.cut()
	n.toRedis.cut()
}

// stop closes the hub, which for a dead node only ends its goroutines.
func (n *node) stop() error {
	n.clearTrap()
	if !n.toRedis.works() {
		n.toRedis.cut() // a closing hub waits for its heartbeat on a mutex, so time would stand still
	}
	err := n.hub.Close()
	n.dead.Store(true)
	n.cutLinks()
	_ = n.server.Close()
	n.client.CloseIdleConnections()
	return err
}
