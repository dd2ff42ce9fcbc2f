package hub

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlor/parlor/internal/admin"
	"github.com/parlor/parlor/internal/api"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/backup"
	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/challenges"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/lobby"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/metrics"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/push"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/session"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/internal/webhooks"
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
	jobs        *jobs.Runner
	bans        *bans.List
	members     *members.List
	backups     *backup.Backups
	features    *features.List
	archive     *archive.Archive
	players     *players.Players
	house       *rooms.House
	tournaments *tournaments.Tournaments
	pushes      *push.Pushes
	challenges  *challenges.Challenges
	reports     *reports.Reports
	marks       *erasure.Marks
	eraser      *erasure.Eraser
	webhook     *webhooks.Endpoint // nil if there is none
	queue       *matchmaking.Queue
	places      *places.Tracker
	lobby       *lobby.Lobby

	sessions *session.Server
	admin    *admin.Admin
	router   *router.Router

	background *background
}

// connect opens the store, and makes each part from those before it.
func connect(ctx context.Context, s *settings) (*parts, error) {
	p := &parts{metrics: metrics.New(s.Games), gate: new(gate.Gate), webhook: s.webhook}
	var err error
	p.store, err = openStore(ctx, s.Config, store.Config{
		Log: s.log, Games: gameWords(s.Games), RedisMayForget: s.RedisMayForget, OnOutage: p.metrics.Outage, OnFailure: s.OnFailure,
	})
	if err != nil {
		return nil, err
	}
	p.bans, err = bans.Open(p.store)
	if err == nil {
		p.members, err = members.Open(p.store)
	}
	if err == nil {
		err = s.stored.Open(p.store)
	}
	if err != nil {
		return nil, &ConfigError{storeField(s.Config), errors.Join(err, p.store.Close())}
	}
	p.background = newBackground(p.store, s.log)
	p.backups = backup.New(p.store, s.BackupDir, s.log)
	p.connectFeatures(s)
	p.queue = matchmaking.NewQueue(p.store)
	p.places = places.NewTracker(p.store, p.house.Places)
	p.lobby = lobby.New(lobby.Config{
		Store: p.store, Rooms: p.house.Listings, HideNames: s.HideOnline,
		Tournaments: func() ([]protocol.TournamentListing, error) {
			return p.tournaments.Listings(p.bans.Has, func(game string) bool { return s.catalog.CheckOffered(game) == nil })
		},
	})
	p.connectClients(s)
	p.followSettings(s)
	return p, nil
}

// connectFeatures makes the parts that keep something of matches and players, and lists them.
func (p *parts) connectFeatures(s *settings) {
	kept, log := documents.Store{Store: p.store, Keep: s.stored.Keep}, logs.Sampled(s.log)
	marks, all := erasure.NewMarks(p.store), &features.List{Log: log}
	p.jobs = jobs.New(jobs.Config{Store: p.store, Log: log, OnRun: p.metrics.JobRun})
	p.archive = archive.New(kept, marks)
	p.players = players.New(kept, p.archive, p.bans.Has)
	p.pushes = p.newPushes(s, log)
	p.challenges = challenges.New(challenges.Config{
		Store: p.store, Members: p.members, Archive: p.archive, Players: p.players, Banned: p.bans.Has, HideOnline: s.HideOnline,
	})
	events := webhooks.New(p.store, p.jobs, log, receivers(s)...)

	roomsConfig := rooms.Config{
		Store: p.store, Jobs: p.jobs, Marks: marks, Games: s.catalog.All(), Log: log,
		MaxSpectators: s.limits.Spectators, MaxRoomsPerPlayer: s.limits.RoomsPerPlayer,
		Features: all, Record: p.archive.StoredRecord, OnMove: p.metrics.Moved,
		Challenges: p.challenges, Notify: p.pushes.Notify,
		OnNoMatch: func(outcome protocol.Outcome) { p.tournaments.Heard(outcome) },
		Entrant:   func(code, player string) (string, bool, error) { return p.tournaments.Entrant(code, player) },
		OnEnd: func(e protocol.Ending) {
			p.metrics.MatchEnded(e.Game, e.Reason)
			s.log.Info().Str("room", e.Room).Str("match", e.Match).Str("game", e.Game).Str("reason", e.Reason).
				Strs("offline", e.Offline).Msg("a match ended")
		},
	}
	if s.webhook != nil {
		roomsConfig.OnTurn = events.Add
	}
	if s.dev != nil {
		roomsConfig.Dev, roomsConfig.OnBroken = true, s.dev.Broken
	}
	p.house = rooms.NewHouse(roomsConfig)
	p.tournaments = tournaments.New(tournaments.Config{Store: kept, Marks: marks, Jobs: p.jobs, Log: log, MakeRoom: p.house.MakePairing, Notify: p.pushes.Notify})
	p.reports = reports.New(p.store, marks, log)
	all.Add(p.archive, p.players, events, p.house, p.challenges, p.tournaments, p.pushes, p.reports, p.members, p.bans)
	p.features = all
	all.FinishEndings(p.store, p.jobs, p.archive.Record)

	erasing := erasure.Config{Store: p.store, Marks: marks, Jobs: p.jobs, Leave: p.house.QuitAll, Erase: all.Erase}
	if directory, ok := p.store.(*embedded.Store); ok {
		erasing.Rewrite = directory.Rewrite
	}
	p.marks, p.eraser = marks, erasure.NewEraser(erasing)
}

// connectClients makes the parts that serve requests.
func (p *parts) connectClients(s *settings) {
	s.accounts.UseMembers(p.members)
	reporter := refusals.New(s.log, p.metrics.Refused)
	p.limiter = limits.New(limits.Config{
		Rate: s.limits.Rate, Conns: s.limits.Conns, ConnsPerIP: s.limits.ConnsPerIP, PeoplePerAddress: s.limits.PeoplePerAddress, Proxies: s.proxies,
	}, reporter, s.log)
	p.sessions = session.New(session.Config{
		Reports: p.reports, ReportsRead: s.AdminToken != "" || s.ReadsReports,
		Store: p.store, Catalog: s.catalog, House: p.house, Queue: p.queue, Lobby: p.lobby, Places: p.places, Players: p.players, Tournaments: p.tournaments,
		Gate: p.gate, Accounts: s.accounts, Origins: s.origins, Bans: p.bans, Members: p.members, Limiter: p.limiter, ConnsPerPlayer: s.limits.ConnsPerPlayer,
		Build: s.site.Build, Refusals: reporter, Log: s.log,
	})
	p.marks.Follow(p.sessions.Erase)
	p.admin = admin.New(admin.Config{
		Store: p.store, Gate: p.gate, Catalog: s.catalog, Accounts: s.accounts, House: p.house, Players: p.players, Bans: p.bans, Settings: s.stored,
		Erase: p.eraser.Erase, Reports: p.reports, Connected: p.sessions.Connected, Members: p.members, Tournaments: p.tournaments, Log: s.log,
		Archive: p.archive, Backups: p.backups, Version: version(s.Config), LANURL: session.LANURL, RenameConnections: p.sessions.Rename,
	})
	apiRoutes := api.New(api.Config{
		Catalog: s.catalog, Site: s.site, Lobby: p.lobby, House: p.house, Archive: p.archive, Players: p.players, Tournaments: p.tournaments, Erase: p.eraser.Erase,
		Accounts: s.accounts, AdminToken: s.adminToken, Origins: s.origins, Limiter: p.limiter, Refusals: reporter, Dev: s.dev,
		Export: p.features.Export, Pushes: p.pushes, Challenges: p.challenges,
	})
	p.router = router.New(router.Config{
		Gate: p.gate, Origins: s.origins, Frames: s.frames, Proxies: s.proxies, Refusals: reporter,
		Ready: p.store.Ready, BusyPage: s.site.ServeRefusal, LocalOnly: s.dev != nil,
	}, apiRoutes, p.sessions.Routes(), p.admin.Routes(s.adminToken, p.limiter))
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
	b := p.background
	b.run(s.accounts.FetchKeys)
	b.run(func(ctx context.Context) { p.bans.Follow(ctx, p.sessions.CloseBanned) })
	b.run(func(ctx context.Context) { p.members.Follow(ctx, p.sessions.HeedMembers) })
	b.run(p.reports.WriteBack)
	b.run(s.stored.Follow)
	p.jobs.Start()
	if s.BackupDir != "" {
		b.run(p.backups.KeepDaily)
	}
	b.every(lobby.PushEvery, b.logged("build the lobby", p.lobby.Push))
	if s.Redis != "" { // someone may be looking at another node's lobby
		b.every(lobby.ShareEvery, p.lobby.ShareRooms)
	}
	b.every(spaceCheckEvery, (&spaceWarner{store: p.store, log: s.log}).check)
	b.every(time.Minute, p.limiter.ForgetIdle)
	b.every(pruneCheckEvery, b.logged("prune old records", (&pruner{parts: p, keep: s.stored.Keep}).pruneIfDue))
}

// close stops each part before the parts that it uses.
func (p *parts) close() error {
	p.jobs.Close()
	p.store.Drain()
	p.gate.Shut()
	p.backups.Close()
	p.sessions.Drain()
	drained := make(chan struct{})
	go func() {
		p.gate.Wait()
		close(drained)
	}()
	awaitUpTo(drainWithin, drained)
	p.tournaments.Close()
	p.house.Close() // which frees the connections that wait for a game that never returns
	awaitUpTo(time.Second, drained)
	p.eraser.Close()
	p.admin.Close()
	p.sessions.Close()
	p.queue.Wait()
	p.places.Wait()
	p.background.stop()
	p.pushes.Close()
	if p.webhook != nil {
		p.webhook.Close()
	}
	return p.store.Close()
}

func awaitUpTo(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
