// Package hub is a Parlor server as an [http.Handler]: the page, the HTTP API,
// and the WebSocket by which players meet in rooms.
//
// A connection comes in through upgrade.go and becomes a session (session.go),
// which leads it to the queue (package matchmaking) or a room (package rooms).
package hub

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/crew"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/replays"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/internal/web"
	"github.com/parlor/parlor/rooms"
)

// Hub is one node. It may be mounted under a path with [http.StripPrefix].
type Hub struct {
	games   []*games.Game
	limits  Limits
	chat    string // empty unless it is limited
	trust   trust
	site    *web.Site
	mux     *http.ServeMux
	metrics *metrics

	log zerolog.Logger
	// Clients decide how often these two are written to, so each is sampled.
	activity, refusals zerolog.Logger
	// once is for what the operator can mend, and need not be told twice.
	once logs.Once

	store       store.Store
	house       *rooms.House
	players     players.Players
	tournaments *tournaments.Tournaments
	replays     *replays.Replays
	readers     *semaphore.Weighted

	accounts accounts
	offer    offer
	admin    admin
	dev      dev
	events   events

	gate   gate
	online online
	queue  matchmaking.Queue
	lobby  lobby
	feed   feed
	places places.Tracker

	firstReleaseGone atomic.Bool

	crew    crew.Crew
	stop    chan struct{}
	running sync.WaitGroup
	closing func() error
}

// Open opens the store and starts a node. Its error is a [*ConfigError].
func Open(cfg Config) (*Hub, error) {
	h := &Hub{games: slices.Clone(cfg.Games), limits: cfg.Limits.resolved(), log: logs.Default(), stop: make(chan struct{})}
	if cfg.Log != nil {
		h.log = *cfg.Log
	}
	h.activity, h.refusals, h.once.Log = logs.Sampled(h.log), logs.Sampled(h.log), h.log
	h.metrics, h.closing = newMetrics(h.games), sync.OnceValue(h.close)
	err := checkGames(h.games)
	if err != nil {
		return nil, &ConfigError{"Games", err}
	}
	h.replays, h.readers = replays.New(h.games), semaphore.NewWeighted(maxReaders)
	h.mux = h.routes()
	if cfg.Chat != "" && !slices.Contains(protocol.ChatModes, cfg.Chat) {
		return nil, &ConfigError{"Chat", fmt.Errorf("it must be on, phrases or off, not %q", cfg.Chat)}
	}
	if cfg.Chat != protocol.ChatOn {
		h.chat = cfg.Chat
	}
	if h.trust, err = newTrust(cfg); err != nil {
		return nil, err
	}
	for _, configure := range []func(Config) error{h.configureDev, h.configureOffer, h.configureAccounts, h.configureAdmin, h.configureEvents} {
		if err := configure(cfg); err != nil {
			return nil, err
		}
	}
	if h.store, err = h.openStore(cfg); err != nil {
		return nil, err
	}
	h.players.Store, h.players.ReleasedGone = documents.Store{Store: h.store, Keep: cfg.Keep}, h.firstReleaseGone.Load
	h.tournaments = tournaments.New(h.players.Store)
	h.house = rooms.NewHouse(rooms.Config{
		Store: h.store, File: h.players.File, Games: h.games, Log: logs.Sampled(h.log), OnMove: h.metrics.move, OnEnd: h.matchEnded,
		MaxSpectators: h.limits.Spectators, MaxRoomsPerPlayer: h.limits.RoomsPerPlayer, Chat: h.chat, OnOutcome: h.tournaments.Heard,
		Announce: h.startEvents(), OnBroken: h.dev.broken,
	})
	h.tournaments.Start(h.house.Arrange)
	h.players.EraseMore, h.players.Banned = h.tournaments.Erase, h.admin.bans.Has
	h.queue.Store, h.places.Read, h.places.Now = h.store, h.house.Summaries, h.store.Now
	if err := h.metrics.register(cfg.Metrics, h); err != nil {
		return nil, &ConfigError{"Metrics", errors.Join(err, h.Close())}
	}
	h.fetchKeys()
	h.lookForFirstRelease()
	h.every(lobbyTick, h.lookForFirstRelease)
	h.every(lobbyTick/2, h.listRooms)
	h.every(lobbyTick, h.pushLobby)
	h.every(lobbyTick, h.places.Flush)
	h.every(lobbyTick, h.logged("rate a match", h.players.RateWhatIsDue))
	h.every(time.Second, h.logged("erase a player", h.players.EraseWhatIsDue))
	h.every(time.Second, h.logged("list the first release's private matches", h.players.Adopt))
	h.every(lobbyTick, h.tournaments.RunWhatIsDue)
	h.startAdmin()
	h.every(spaceCheckEvery, (&spaceWarner{store: h.store, log: h.log}).check)
	h.every(forgetAfter, h.gate.forgetIdle)
	if cfg.Keep > 0 {
		h.every(min(max(cfg.Keep/10, time.Second), time.Minute), h.prune)
	}
	return h, nil
}

// every does a chore at intervals until the hub closes.
func (h *Hub) every(interval time.Duration, chore func()) {
	h.running.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-h.stop:
				return
			case <-ticker.C:
				chore()
			}
		}
	})
}

// logged makes a chore of work that is tried again if it fails.
func (h *Hub) logged(what string, work func() error) func() {
	return func() {
		if err := work(); err != nil && h.store.Ready() == nil { // the store reports its own outages
			h.refusals.Warn().Err(err).Msg("cannot " + what + "; trying again")
		}
	}
}

// Close drains the node: it fails /readyz, closes every connection with 1012 and
// then the store. Matches go on wherever their players reconnect.
func (h *Hub) Close() error { return h.closing() }

func (h *Hub) close() error {
	h.store.Drain()
	drained := make(chan struct{})
	go func() { h.gate.drain(); close(drained) }()
	awaitUpTo(drainWithin, drained)
	h.house.Close() // which frees the connections that wait for a game that never returns
	awaitUpTo(time.Second, drained)
	h.crew.Dismiss()
	h.tournaments.Close()
	h.queue.Wait()
	h.places.Wait()
	close(h.stop)
	h.running.Wait()
	h.events.close()
	h.metrics.unregister()
	return h.store.Close()
}

// drainWithin is how long Close waits for connections and requests before it stops the rooms under them.
const drainWithin = 3 * time.Second

func awaitUpTo(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// gameWords tells other nodes which games this one has, under which versions of their rules.
func (h *Hub) gameWords() (words []string) {
	for _, game := range h.games {
		words = append(words, store.GameWord(game.Info().ID, 0))
		for _, version := range game.Info().Versions {
			words = append(words, store.GameWord(game.Info().ID, version))
		}
	}
	return words
}

func (h *Hub) game(id string) *games.Game {
	for _, game := range h.games {
		if game.Info().ID == id {
			return game
		}
	}
	return nil
}

func checkGames(list []*games.Game) error {
	seen := map[string]bool{}
	for _, game := range list {
		if game == nil {
			return errors.New("one of the games is nil")
		}
		if seen[game.Info().ID] {
			return fmt.Errorf("two games have the id %s", game.Info().ID)
		}
		seen[game.Info().ID] = true
	}
	if len(list) == 0 {
		return errors.New("a server needs at least one game")
	}
	return nil
}
