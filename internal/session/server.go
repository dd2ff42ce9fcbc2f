package session

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/lobby"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/socket"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

// Config has the parts of a node that sessions use.
type Config struct {
	Store       store.Store
	Catalog     *catalog.Catalog
	House       *rooms.House
	Queue       *matchmaking.Queue
	Lobby       *lobby.Lobby
	Places      *places.Tracker
	Players     *players.Players
	Tournaments *tournaments.Tournaments
	Reports     *reports.Reports
	// ReportsRead is true if someone can read the reports, which a welcome then says.
	ReportsRead bool

	Gate     *gate.Gate
	Accounts *auth.Accounts
	Origins  auth.Origins
	Bans     *bans.List
	Members  *members.List
	Limiter  *limits.Limiter
	// ConnsPerPlayer is the most connections that one player may have to this node, or 0 for any number.
	ConnsPerPlayer int

	// Build is repeated in each welcome.
	Build    string
	Refusals *refusals.Reporter
	Log      zerolog.Logger
}

// Server has the sessions of a node.
type Server struct {
	// Set once.
	cfg    Config
	online *online
	// Clients decide how often these logs are written to, so each is sampled.
	activity, warnings zerolog.Logger

	site     atomic.Pointer[protocol.Site]
	once     logs.Once
	readers  socket.Readers
	requeues sync.WaitGroup

	// Guarded by mu.
	mu       sync.Mutex
	sessions map[*session]struct{}
}

// New gives a server with no sessions.
func New(cfg Config) *Server {
	srv := &Server{
		cfg:      cfg,
		online:   &online{store: cfg.Store, most: cfg.ConnsPerPlayer, conns: map[string][]arrival{}},
		activity: logs.Sampled(cfg.Log),
		warnings: logs.Sampled(cfg.Log),
		once:     logs.Once{Log: cfg.Log},
		sessions: map[*session]struct{}{},
	}
	cfg.Store.Subscribe(renameTopic, srv.hearRename)
	cfg.Store.Subscribe(linkTopic, srv.hearLink)
	return srv
}

// Routes has the WebSocket's route.
func (srv *Server) Routes() router.Routes { return router.Routes{"GET /ws": srv.serveSocket} }

// Connected yields the player and the address of each connection that has been welcomed.
func (srv *Server) Connected(yield func(protocol.Player, netip.Addr) bool) {
	for _, s := range srv.all() {
		player := s.welcomed.Load()
		if player != nil && !yield(*player, s.ip) {
			return
		}
	}
}

// CloseBanned closes the connections of all who are banned.
func (srv *Server) CloseBanned() {
	for _, s := range srv.all() {
		s.closeIfBanned()
	}
}

// CloseGuests closes the connections of all guests, if the server is now for members only.
func (srv *Server) CloseGuests() { srv.HeedMembers() }

// HeedMembers closes the connections whose key or token no longer works, and gives the others the names that the list of members calls for.
func (srv *Server) HeedMembers() {
	for _, s := range srv.all() {
		s.heedMembers()
	}
}

// Drain tells every connection to reconnect elsewhere. The gate must be shut first.
func (srv *Server) Drain() {
	for _, s := range srv.all() {
		s.restart()
	}
}

// Close ends the server's own goroutines, once the rooms have stopped.
func (srv *Server) Close() {
	srv.readers.Close()
	srv.requeues.Wait()
}

// inBackground does work that a node waits for as it stops. Once that has begun the connections are being closed, and it does nothing.
func (srv *Server) inBackground(work func()) {
	go func() {
		if srv.cfg.Gate.Enter() == nil {
			defer srv.cfg.Gate.Leave()
			work()
		}
	}()
}

func (srv *Server) all() []*session {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	return slices.Collect(maps.Keys(srv.sessions))
}

func (srv *Server) add(s *session) {
	srv.mu.Lock()
	srv.sessions[s] = struct{}{}
	srv.mu.Unlock()
	if srv.cfg.Gate.IsShut() { // Drain may have missed this session
		s.restart()
	}
}

// admit counts a new connection. Unless it fails, release must follow.
func (srv *Server) admit(s *session) (full bool, err error) {
	if err := srv.cfg.Gate.Enter(); err != nil {
		return false, err
	}
	full, err = srv.cfg.Limiter.Connect(s.address)
	if err != nil {
		srv.cfg.Gate.Leave()
	}
	return full, err
}

func (srv *Server) release(s *session) {
	srv.mu.Lock()
	delete(srv.sessions, s)
	srv.mu.Unlock()
	srv.cfg.Limiter.Disconnect(s.address)
	srv.cfg.Gate.Leave()
}
