// Package replays makes the views and the exports of finished matches, for any number of readers.
//
// Playing a record again is costly, so only a few are played at once, and the latest results are kept.
// A result is kept under the hash of its record, so a record that has lost a name is played afresh.
package replays

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

const (
	// maxViews bounds the JSON of a replay. Where a view grows with the match, the JSON grows with its square.
	maxViews = 32 << 20
	// maxGzipped bounds what is kept of that JSON.
	maxGzipped = 2 << 20
	// maxKept is how many results are kept.
	maxKept = 16
)

// ErrTooLong means that a match's views are over the limit.
var ErrTooLong = errors.New("the match is too long to step through, though its record can be verified")

// File is a replay, ready to be sent. Readers share its Data, and must not change it.
type File = record.File

// Replays plays records again. It is safe for concurrent use.
type Replays struct {
	games []*games.Game
	cores *semaphore.Weighted

	// Guarded by mu.
	mu   sync.Mutex
	kept []*result // oldest first
}

type key struct {
	kind   string
	hash   [sha256.Size]byte
	extras string
}

type result struct {
	key key
	get func() (File, error) // makes the file once
}

// New makes replays of these games, on at most half of the cores.
func New(catalog []*games.Game) *Replays {
	return &Replays{games: catalog, cores: semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))}
}

// Views gives, gzipped, the JSON {"views": [...]}: what a spectator saw at the start and after each step.
func (r *Replays) Views(ctx context.Context, data []byte) (File, error) {
	return r.share(ctx, key{"views", sha256.Sum256(data), ""}, func() (File, error) { return r.views(data) })
}

// Export gives the file that the record's game makes of it.
func (r *Replays) Export(ctx context.Context, data []byte, extras record.Extras) (File, error) {
	return r.share(ctx, key{"export", sha256.Sum256(data), fmt.Sprint(extras)}, func() (File, error) {
		return record.Export(data, r.games, extras)
	})
}

// share gives the result that is kept or being made, or else waits for a core and makes it.
func (r *Replays) share(ctx context.Context, k key, build func() (File, error)) (File, error) {
	if found := r.find(k); found != nil {
		return found.get()
	}
	if err := r.cores.Acquire(ctx, 1); err != nil {
		return File{}, err
	}
	defer r.cores.Release(1)
	found := r.find(k) // a reader who was ahead in the queue may have made it
	if found == nil {
		found = &result{k, sync.OnceValues(build)}
		r.keep(found)
	}
	return found.get()
}

func (r *Replays) find(k key) *result {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, kept := range r.kept {
		if kept.key == k {
			return kept
		}
	}
	return nil
}

func (r *Replays) keep(made *result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.kept) == maxKept {
		r.kept = slices.Delete(r.kept, 0, 1)
	}
	r.kept = append(r.kept, made)
}

func (r *Replays) views(data []byte) (File, error) {
	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped) // which cannot fail, since a Buffer cannot
	size, before := 0, `{"views":[`
	err := record.Views(data, r.games, func(view json.RawMessage) error {
		size += len(view)
		if size > maxViews || gzipped.Len() > maxGzipped {
			return ErrTooLong
		}
		_, _ = zipper.Write([]byte(before))
		_, _ = zipper.Write(view)
		before = ","
		return nil
	})
	if err != nil {
		return File{}, err
	}
	_, _ = zipper.Write([]byte("]}"))
	_ = zipper.Close()
	return File{MediaType: "application/json", Data: gzipped.Bytes()}, nil
}
