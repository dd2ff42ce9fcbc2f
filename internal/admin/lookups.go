package admin

import (
	"net/http"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/router"
)

// serveName says who has an id, such as that of a ban.
func (a *Admin) serveName(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	if err := a.checkID(id); err != nil {
		return err
	}
	name, erased, err := a.cfg.Players.Name(id)
	return router.Answer(w, map[string]any{"id": id, "name": name, "erased": erased && name == ""}, err)
}

// serveResults says how old the oldest result is, so that the owner can be asked before a setting deletes it.
func (a *Admin) serveResults(w http.ResponseWriter, _ *http.Request) error {
	age, err := documents.OldestAge(a.cfg.Store)
	return router.Answer(w, map[string]any{"oldest_days": int(age / (24 * time.Hour))}, err)
}

// serveRecord gives the whole record of a finished match, even a sealed one.
func (a *Admin) serveRecord(w http.ResponseWriter, r *http.Request) error {
	whole, header, err := a.cfg.Archive.Find(r.PathValue("match"))
	if err != nil {
		return err
	}
	if header.Sealed {
		a.sampled.Info().Str("match", header.Match).Msg("an admin read a sealed record")
	}
	return router.WriteJSON(w, whole)
}
