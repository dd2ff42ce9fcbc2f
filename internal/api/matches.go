package api

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/replays"
	"github.com/parlor/parlor/internal/router"
)

// matchRoutes serves what is under a match's id.
type matchRoutes struct {
	archive *archive.Archive
	players *players.Players
	replays *replays.Replays
	origins auth.Origins
}

// record gives what anyone may see of a record.
func (m matchRoutes) record(match string) ([]byte, error) {
	whole, header, err := m.archive.Find(match)
	return header.Public(whole), err
}

func (m matchRoutes) serveRecord(w http.ResponseWriter, r *http.Request) error {
	record, err := m.record(r.PathValue("match"))
	if err != nil {
		return err
	}
	return router.WriteJSON(w, record)
}

// replay reads a request's whole record, and has build make a file of it. Neither that nor its error may tell a sealed match's secrets.
func (m matchRoutes) replay(r *http.Request, verb string, build func(context.Context, []byte) (replays.File, error)) (replays.File, error) {
	whole, _, err := m.archive.Find(r.PathValue("match"))
	if err != nil {
		return replays.File{}, err
	}
	file, err := build(r.Context(), whole)
	switch {
	case err == nil:
		return file, nil
	case errors.Is(err, r.Context().Err()):
		return file, limits.ErrManyReaders
	}
	return file, protocol.NotFound.Worded(fmt.Sprintf("this server cannot %s that match: %v", verb, err), "this server cannot read that match")
}

func (m matchRoutes) serveViews(w http.ResponseWriter, r *http.Request) error {
	file, err := m.replay(r, "replay", m.replays.Views)
	if err != nil {
		return err
	}
	w.Header().Add("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		return router.WriteJSON(w, file.Data)
	}
	plain, err := gzip.NewReader(bytes.NewReader(file.Data))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", file.MediaType)
	_, _ = io.Copy(w, plain) // an error in writing could not be answered
	return nil
}

func (m matchRoutes) serveExport(w http.ResponseWriter, r *http.Request) error {
	extras, err := m.extras(r)
	if err != nil {
		return err
	}
	file, err := m.replay(r, "export", func(ctx context.Context, data []byte) (replays.File, error) {
		return m.replays.Export(ctx, data, extras)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", file.MediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="`+file.Name+`"`)
	_, _ = w.Write(file.Data) // an error in writing could not be answered
	return nil
}

// extras gathers what an export tells beyond the record.
func (m matchRoutes) extras(r *http.Request) (extras record.Extras, err error) {
	match := r.PathValue("match")
	if !record.ValidMatchID(match) {
		return extras, archive.ErrNoRecord
	}
	// The link is relative to the request, since a site may serve Parlor under a path.
	extras.Link = m.origins.URLOf(r).ResolveReference(&url.URL{Path: "../../../m/" + match}).String()
	changes, err := m.players.Changes(match)
	if protocol.NotFound.Is(err) {
		return extras, nil
	}
	extras.Ratings = make([]games.RatingChange, len(changes))
	for seat, change := range changes {
		if change != nil {
			extras.Ratings[seat] = games.RatingChange{Before: change.Before.Rating, After: change.After.Rating}
		}
	}
	return extras, err
}

func (m matchRoutes) serveChanges(w http.ResponseWriter, r *http.Request) error {
	if !record.ValidMatchID(r.PathValue("match")) {
		return archive.ErrNoRecord
	}
	changes, err := m.players.Changes(r.PathValue("match"))
	return router.Answer(w, map[string]any{"ratings": changes}, err)
}
