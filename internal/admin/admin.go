package admin

import (
	"iter"
	"net/http"
	"net/netip"
	"strings"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/backup"
	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/rollcall"
	"github.com/parlor/parlor/internal/settings"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

// Config has the parts of a node that an admin acts on.
type Config struct {
	Store       store.Store
	Gate        *gate.Gate
	Catalog     *catalog.Catalog
	Accounts    *auth.Accounts
	House       *rooms.House
	Archive     *archive.Archive
	Players     *players.Players
	Bans        *bans.List
	Settings    *settings.Settings
	Members     *members.List
	Tournaments *tournaments.Tournaments
	Reports     *reports.Reports
	Backups     *backup.Backups
	// Version is the program's.
	Version string
	// LANURL gives a request's URL as others on the network would write it, or "" unless the request is from this machine.
	LANURL func(*http.Request) string
	// Erase deletes a player's data.
	Erase func(player string) error
	// RenameConnections gives a player's connections on every node a name.
	RenameConnections func(protocol.Player) error
	// Connected gives the player and the address of each connection to this node.
	Connected iter.Seq2[protocol.Player, netip.Addr]
	Log       zerolog.Logger
}

// Admin is safe for concurrent use. Its errors are refusals, or the store's.
type Admin struct {
	cfg Config
	// A site decides how often it arranges a match, so that log is sampled.
	sampled zerolog.Logger
	nodes   *rollcall.Roll[listQuestion, listAnswer]
	tickets tickets
}

// New gives the admin's actions. The caller must close them.
func New(cfg Config) *Admin {
	answer := func(q listQuestion) listAnswer { return answerFor(cfg, q) }
	return &Admin{cfg: cfg, sampled: logs.Sampled(cfg.Log), nodes: rollcall.New(cfg.Store, answer)}
}

// Close waits for the answers that this node is giving to others.
func (a *Admin) Close() { a.nodes.Close() }

// CloseRoom sends everyone out of a room for good. The code may be written as people type it.
func (a *Admin) CloseRoom(code string) error {
	code, err := protocol.ParseRoomCode(code)
	if err != nil {
		return err
	}
	return a.change("closed a room", func() error { return a.cfg.House.CloseRoom(code) }, "room", code)
}

// Erase takes a player out of their rooms and deletes their data.
func (a *Admin) Erase(player string) error {
	player = strings.TrimSpace(player)
	return a.change("erased a player", func() error {
		if err := a.checkID(player); err != nil {
			return err
		}
		return a.cfg.Erase(player)
	}, "player", player)
}

// checkID refuses what cannot be a player's id on this server, such as a name. A player whom the
// store knows passes too, since they may have come by a log-in that the server no longer has.
func (a *Admin) checkID(id string) error {
	if a.cfg.Accounts.MayGiveID(id) {
		return nil
	}
	if protocol.PlayerID.MatchString(id) {
		_, err := a.cfg.Players.Player(id)
		if !protocol.NotFound.Is(err) {
			return err
		}
	}
	return protocol.BadRequest.Englishf("%.100q is not the id of a player on this server; "+
		"an id is in the list of players, and in the address of a player's page", id)
}

// change makes a change while the store is open, and logs it with these keys and values.
func (a *Admin) change(did string, change func() error, fields ...any) error {
	err := a.cfg.Gate.Do(change)
	if err == nil {
		a.cfg.Log.Info().Fields(fields).Msg("an admin " + did)
	}
	return err
}
