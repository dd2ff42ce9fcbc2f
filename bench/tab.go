package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/protocol"
)

// What the page asks for with lobby, in a room and in the lobby itself.
var (
	inRoom  = protocol.Request{Type: "lobby", On: new(false), Places: true}
	inLobby = protocol.Request{Type: "lobby", Places: true, Changes: true}
)

type state = protocol.State[json.RawMessage, json.RawMessage]

// clientConfig is that of a client that sends no pings.
func (s *site) clientConfig() client.Config {
	return client.Config{URL: s.nodes[0].addr, Name: "Player", Patience: time.Hour}
}

// openTab connects a player who makes some requests, and stays until the site closes.
func (s *site) openTab(ctx context.Context, cfg client.Config, requests ...protocol.Request) (*bench.Client, error) {
	tab, err := client.Dial[json.RawMessage, json.RawMessage](ctx, cfg)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(s.open, tab.Close)
	return tab, send(ctx, tab, requests...)
}

func (s *site) openTabs(ctx context.Context, n int, cfg client.Config, requests ...protocol.Request) ([]*bench.Client, error) {
	tabs := make([]*bench.Client, n)
	return tabs, bench.InParallel(ctx, n, func(ctx context.Context, i int) (err error) {
		tabs[i], err = s.openTab(ctx, cfg, requests...)
		return err
	})
}

func send(ctx context.Context, tab *bench.Client, requests ...protocol.Request) error {
	for _, request := range requests {
		if _, err := tab.Send(ctx, request); err != nil {
			return err
		}
	}
	return nil
}

// await passes over messages until one of this type is wanted.
func await[T protocol.Message](ctx context.Context, tab *bench.Client, wanted func(T) bool) (found T, err error) {
	for {
		message, err := tab.Next(ctx)
		if refusal, refused := message.(*protocol.Error); refused {
			err = refusal
		}
		if found, is := message.(T); err != nil || is && wanted(found) {
			return found, err
		}
	}
}
