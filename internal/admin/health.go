package admin

import (
	"math"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/backup"
	"github.com/parlor/parlor/internal/router"
)

// Health is how a server is doing.
type Health struct {
	Version string `json:"version"`
	// Store is "embedded" or "redis".
	Store string `json:"store"`
	// Ready is true while moves can be stored.
	Ready bool `json:"ready"`
	// Nodes counts the nodes that answer. Connections and Rooms are of those nodes, and a room counts if it has a connection.
	Nodes       int           `json:"nodes"`
	Connections int           `json:"connections"`
	Rooms       int           `json:"rooms"`
	Space       Space         `json:"space"`
	Backup      backup.Status `json:"backup"`
}

// Space is in bytes. Play pauses when Used reaches Total. Both are 0 if the store has no known limit.
type Space struct {
	Used  int64 `json:"used"`
	Total int64 `json:"total"`
}

// load is one node's part of [Health].
type load struct {
	Connections int      `json:"connections"`
	Rooms       []string `json:"rooms"` // their codes, since a room may be on several nodes
}

func loadOf(cfg Config) (own load) {
	for range cfg.Connected {
		own.Connections++
	}
	for _, listing := range cfg.House.Occupied("", math.MaxInt32) {
		own.Rooms = append(own.Rooms, listing.Room)
	}
	return own
}

// Health answers during an outage too, and then counts this node alone.
func (a *Admin) Health() (health Health, err error) {
	err = a.cfg.Gate.Do(func() error {
		health = a.health()
		return nil
	})
	return health, err
}

func (a *Admin) health() Health {
	space := a.cfg.Store.Space()
	health := Health{
		Version: a.cfg.Version, Store: "redis", Ready: a.cfg.Store.Ready() == nil,
		Space: Space{space.Used, space.Capacity}, Backup: a.cfg.Backups.Status(),
	}
	if health.Backup.Downloadable {
		health.Store = "embedded"
	}
	answers, err := a.nodes.Ask(listQuestion{Load: true})
	if err != nil {
		answers = []listAnswer{{Load: loadOf(a.cfg)}}
	}
	rooms := map[string]bool{}
	for _, answer := range answers {
		health.Connections += answer.Load.Connections
		for _, code := range answer.Load.Rooms {
			rooms[code] = true
		}
	}
	health.Nodes, health.Rooms = len(answers), len(rooms)
	return health
}

func (a *Admin) serveHealth(w http.ResponseWriter, r *http.Request) error {
	health, err := a.Health()
	return router.Answer(w, struct {
		Health
		Address string `json:"address,omitempty"`
	}{health, strings.TrimSuffix(a.cfg.LANURL(r), "/admin/health")}, err)
}
