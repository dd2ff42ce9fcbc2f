package hub

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/replays"
	"github.com/parlor/parlor/internal/store"
)

var validMatch = regexp.MustCompile(`^[0-9a-z]{1,64}$`)

var errNoRecord = protocol.NotFound.Errorf("there is no finished match with that id")

func (h *Hub) serveGames(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, h.site.Catalog)
}

func (h *Hub) serveLobby(w http.ResponseWriter, _ *http.Request) error {
	lobby, err := h.latestLobby()
	if err != nil {
		return err
	}
	return writeJSON(w, lobby.message)
}

func (h *Hub) record(match string) ([]byte, error) {
	if !validMatch.MatchString(match) {
		return nil, errNoRecord
	}
	record, err := h.players.Record(match)
	if errors.Is(err, store.ErrNotFound) {
		return nil, errNoRecord
	}
	return record, err
}

func (h *Hub) serveRecord(w http.ResponseWriter, r *http.Request) error {
	record, err := h.record(r.PathValue("match"))
	if err != nil {
		return err
	}
	return writeJSON(w, record)
}

// replay reads a request's record, and has build make a file of it.
func (h *Hub) replay(r *http.Request, verb string, build func(context.Context, []byte) (replays.File, error)) (replays.File, error) {
	record, err := h.record(r.PathValue("match"))
	if err != nil {
		return replays.File{}, err
	}
	file, err := build(r.Context(), record)
	switch {
	case err == nil:
		return file, nil
	case errors.Is(err, r.Context().Err()):
		return file, errManyReaders
	}
	return file, protocol.NotFound.Errorf("this server cannot %s that match: %v", verb, err)
}

func (h *Hub) serveViews(w http.ResponseWriter, r *http.Request) error {
	file, err := h.replay(r, "replay", h.replays.Views)
	if err != nil {
		return err
	}
	w.Header().Add("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		return writeJSON(w, file.Data)
	}
	plain, err := gzip.NewReader(bytes.NewReader(file.Data))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", file.MediaType)
	_, _ = io.Copy(w, plain) // an error in writing could not be answered
	return nil
}

func (h *Hub) serveExport(w http.ResponseWriter, r *http.Request) error {
	file, err := h.replay(r, "export", h.replays.Export)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", file.MediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="`+file.Name+`"`)
	_, _ = w.Write(file.Data) // an error in writing could not be answered
	return nil
}

func (h *Hub) serveChanges(w http.ResponseWriter, r *http.Request) error {
	if !validMatch.MatchString(r.PathValue("match")) {
		return errNoRecord
	}
	changes, err := h.players.Changes(r.PathValue("match"))
	return answer(w, map[string]any{"ratings": changes}, err)
}

// noContent answers a request that has been carried out, unless there was an error in that.
func noContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// answer writes a value as JSON, unless there was an error in getting it.
func answer(w http.ResponseWriter, value any, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(w, protocol.Encode(value))
}
