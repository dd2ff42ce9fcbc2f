package hub

import (
	"cmp"
	"runtime/debug"

	"github.com/parlor/parlor/internal/admin"
)

// Health is how a server is doing, with the fields Version, Store, Ready, Nodes, Connections, Rooms,
// Space (Used and Total) and Backup (Downloadable, Dir, At and Error). docs/admin.md explains them.
type Health = admin.Health

// Health answers while the store is down too.
func (h *Hub) Health() (Health, error) {
	health, err := h.parts.admin.Health()
	return health, withKind(err)
}

// version is that of the whole program.
func version(cfg Config) string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return cmp.Or(cfg.Version, info.Main.Version, "(devel)")
}
