package hub

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlor/parlor/internal/admin"
	"github.com/parlor/parlor/internal/api"
	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/lobby"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/metrics"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/session"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

// drainWithin is how long a closing node waits for connections and requests before it stops the rooms under them.
const drainWithin = 3 * time.Second

// parts has all that a node is made of. Nothing in it is replaced once connect has returned.
type parts struct {
	metrics *metrics.Metrics
	gate    *gate.Gate
	limiter *limits.Limiter

	store       store.Store
	bans        *bans.List
	players     *players.Players
	tournaments *tournaments.Tournaments
	events      *events
	house       *rooms.House
	queue       *matchmaking.Queue
	places      *places.Tracker
	lobby       *lobby.Lobby

	sessions *session.Server
	admin    *admin.Admin
	router   *router.Router

	background *background
}

// connect opens the store, and makes each part from those before it.
func connect(s *settings) (*parts, error) {
	p := &parts{metrics: metrics.New(s.Games), gate: new(gate.Gate), queue: new(matchmaking.Queue), places: new(places.Tracker)}
	var err error
	p.store, err = openStore(s, store.Config{
		Log: s.log, Keep: s.Keep, Games: gameWords(s.Games), RedisMayForget: s.RedisMayForget,
		OnPairing: p.queue.Wake, OnSummary: p.places.Heard, OnOutage: p.metrics.Outage, OnFailure: s.OnFailure,
	})
	if err != nil {
		return nil, err
	}
	p.background = newBackground(p.store, s.log)
	p.connectPlay(s)
	p.connectClients(s)
	return p, nil
}

// connectPlay makes the parts that keep something in the store.
func (p *parts) connectPlay(s *settings) {
	kept := documents.Store{Store: p.store, Keep: s.Keep}
	p.bans = &bans.List{Store: p.store, OnChange: func() { p.sessions.CloseBanned() }}
	p.tournaments = tournaments.New(kept)
	p.players = &players.Players{Store: kept, ReleasedGone: func() bool { return true }, EraseMore: p.tournaments.Erase, Banned: p.bans.Has}
	p.events = newEvents(s, p.store)
	var onBroken func(protocol.Breakage)
	if s.dev != nil {
		onBroken = s.dev.Broken
	}
	p.house = rooms.NewHouse(rooms.Config{
		Store: p.store, Games: s.catalog.All(), Log: logs.Sampled(s.log),
		MaxSpectators: s.limits.Spectators, MaxRoomsPerPlayer: s.limits.RoomsPerPlayer, Chat: s.chat,
		File: p.players.File, Announce: p.events.announcer(), OnOutcome: p.tournaments.Heard, OnBroken: onBroken, OnMove: p.metrics.Moved,
		OnEnd: func(e protocol.Ending) {
			p.metrics.MatchEnded(e.Game, e.Reason)
			s.log.Info().Str("room", e.Room).Str("match", e.Match).Str("game", e.Game).Str("reason", e.Reason).
				Strs("offline", e.Offline).Msg("a match ended")
		},
	})
	p.tournaments.Start(p.house.Arrange)
	p.queue.Store = p.store
	p.places.Read, p.places.Now = p.house.Summaries, p.store.Now
	p.lobby = lobby.New(lobby.Config{Store: p.store, Rooms: p.house.Listings, HideNames: s.HideOnline})
}

// connectClients makes the parts that serve requests.
func (p *parts) connectClients(s *settings) {
	reporter := refusals.New(s.log, p.metrics.Refused)
	p.limiter = limits.New(limits.Config{
		Rate: s.limits.Rate, Conns: s.limits.Conns, ConnsPerIP: s.limits.ConnsPerIP, PeoplePerAddress: s.limits.PeoplePerAddress, Proxies: s.proxies,
	}, reporter, s.log)
	p.sessions = session.New(session.Config{
		Store: p.store, Catalog: s.catalog, House: p.house, Queue: p.queue, Lobby: p.lobby, Places: p.places, Players: p.players, Tournaments: p.tournaments,
		Gate: p.gate, Accounts: s.accounts, Origins: s.origins, Bans: p.bans, Limiter: p.limiter, ConnsPerPlayer: s.limits.ConnsPerPlayer,
		Build: s.site.Build, Chat: s.chat, Refusals: reporter, Log: s.log,
	})
	p.admin = admin.New(admin.Config{
		Store: p.store, Gate: p.gate, Catalog: s.catalog, Accounts: s.accounts, House: p.house, Players: p.players, Bans: p.bans,
		Erase: p.erase, Connected: p.sessions.Connected, Log: s.log,
	})
	apiRoutes := api.New(api.Config{
		Catalog: s.catalog, Site: s.site, Lobby: p.lobby, House: p.house, Players: p.players, Tournaments: p.tournaments, Erase: p.erase,
		Accounts: s.accounts, AdminToken: s.adminToken, Origins: s.origins, Limiter: p.limiter, Refusals: reporter, Dev: s.dev,
	})
	p.router = router.New(router.Config{
		Gate: p.gate, Origins: s.origins, Proxies: s.proxies, Refusals: reporter,
		Ready: p.store.Ready, BusyPage: s.site.ServeRefusal, LocalOnly: s.dev != nil,
	}, apiRoutes, p.sessions.Routes(), p.admin.Routes(s.adminToken, p.limiter))
}

// erase takes a player out of their rooms, and then deletes their data.
func (p *parts) erase(player string) error {
	codes, err := p.store.SeatNotes(player)
	for _, room := range codes {
		failure := p.house.Quit(room, protocol.Player{ID: player})
		switch {
		case failure == nil:
		case protocol.Refusal(failure).Code == protocol.Unavailable:
			err = cmp.Or(err, failure)
		default: // the note has outlasted its room
			err = cmp.Or(err, p.store.ForgetSeat(player, room, 0))
		}
	}
	if err != nil {
		return err
	}
	return p.players.Erase(player)
}

func (p *parts) registerMetrics(registry prometheus.Registerer) (unregister func(), err error) {
	if registry == nil {
		return func() {}, nil
	}
	return p.metrics.Register(registry, metrics.Gauges{
		Connections: p.limiter.Conns, Rooms: p.house.Len, Queued: p.queue.Len,
		StoreUsed: func() float64 { return p.store.Space().Share() },
	})
}

// start begins all the work that no request asks for.
func (p *parts) start(s *settings) {
	const often = 250 * time.Millisecond
	b := p.background
	b.run(s.accounts.FetchKeys)
	for _, outbox := range p.events.outboxes() {
		b.run(func(ctx context.Context) { outbox.Run(ctx.Done()) })
	}
	readBans := b.logged("read the bans", p.bans.Refresh)
	readBans()
	b.every(time.Second, readBans)
	b.every(lobby.PushEvery, b.logged("build the lobby", p.lobby.Push))
	if s.Redis != "" { // someone may be looking at another node's lobby
		b.every(lobby.ShareEvery, p.lobby.ShareRooms)
	}
	b.every(admin.AnswerEvery, b.logged("answer another node", p.admin.AnswerOtherNodes))
	b.every(often, p.places.Flush)
	b.every(often, p.tournaments.RunWhatIsDue)
	b.every(often, b.logged("rate a match", p.players.RateWhatIsDue))
	b.every(time.Second, b.logged("erase a player", p.players.EraseWhatIsDue))
	b.every(time.Second, b.logged("list older private matches", p.players.Adopt))
	b.every(spaceCheckEvery, (&spaceWarner{store: p.store, log: s.log}).check)
	b.every(time.Minute, p.limiter.ForgetIdle)
	if s.Keep > 0 {
		b.every(min(max(s.Keep/10, time.Second), time.Minute), b.logged("prune old records", p.prune))
	}
}

func (p *parts) prune() (err error) {
	for more := true; more && err == nil && !p.gate.IsShut(); {
		more, err = p.players.Store.Prune()
	}
	return err
}

// close stops each part before the parts that it uses.
func (p *parts) close() error {
	p.store.Drain()
	p.gate.Shut()
	p.sessions.Drain()
	drained := make(chan struct{})
	go func() {
		p.gate.Wait()
		close(drained)
	}()
	awaitUpTo(drainWithin, drained)
	p.house.Close() // which frees the connections that wait for a game that never returns
	awaitUpTo(time.Second, drained)
	p.tournaments.Close()
	p.sessions.Close()
	p.queue.Wait()
	p.places.Wait()
	p.background.stop()
	p.events.close()
	return p.store.Close()
}

func awaitUpTo(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
