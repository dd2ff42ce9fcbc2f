package hub

import (
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
)

const spaceCheckEvery, spaceWarningEvery = time.Second, time.Hour

// spaceWarner tells the operator, while there is still time to act, that the store is filling up.
type spaceWarner struct {
	store  store.Store
	log    zerolog.Logger
	warned time.Time
}

func (w *spaceWarner) check() {
	space := w.store.Space()
	if !space.NearlyFull() || time.Since(w.warned) < spaceWarningEvery {
		return
	}
	w.warned = time.Now()
	w.log.Warn().Int("percent", int(100*space.Share())).Int64("left_mib", max(0, space.Capacity-space.Used)>>20).
		Str("remedy", "make room on the data directory's disk, or raise Redis's maxmemory; or drop old records with --keep").
		Msg("the store is filling up, and play will pause when it is full")
}
