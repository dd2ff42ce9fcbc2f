package backup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/store"
)

// The directory itself says when a backup is due, so that a restart, a sleep and a deleted file need no other care.

const (
	// kept is how many daily backups stay.
	kept = 7
	// lookEvery is short, since a timer stands still while the machine sleeps.
	lookEvery    = time.Minute
	longestRetry = 10 * time.Minute
	// seriesKey has a random word that is in the name of each of this store's daily backups. So two servers can
	// share a directory, and a store that has started empty by mistake never deletes the backups of the lost one.
	seriesKey = "backups:series"
)

var seriesWord = regexp.MustCompile(`^[a-z2-7]{6}$`)

const day = 24 * time.Hour

// Name is the name for a backup that someone has asked for.
func Name(at time.Time) string { return "parlor-" + at.UTC().Format(timeInName) + ".backup" }

const timeInName = "2006-01-02-150405"

// KeepDaily makes a backup whenever the newest in the directory is a day old, until ctx ends.
func (b *Backups) KeepDaily(ctx context.Context) {
	for failures := 0; ; {
		err := b.lookAtDir(ctx)
		if ctx.Err() != nil {
			return
		}
		wait := lookEvery
		if err == nil {
			failures = 0
		} else {
			failures++
			wait = jobs.Backoff(failures, longestRetry)
			b.failed(&b.daily, fmt.Errorf("cannot keep the daily backups in %s: %w", b.dir, err))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

func (b *Backups) lookAtDir(ctx context.Context) error {
	own, err := b.openSeries()
	if err != nil {
		return err
	}
	files, err := own.tidy()
	if err != nil {
		return err
	}
	var newest time.Time
	if len(files) > 0 {
		newest = files[0].made
	}
	b.noteNewest(newest)
	if time.Since(newest) >= day {
		path := own.pathAt(time.Now())
		if err := Save(path, func(file *os.File) error { return write(ctx, b.store, file) }); err != nil {
			return err
		}
		newest = time.Now()
		files = slices.DeleteFunc(files, func(f dailyFile) bool { return f.path == path })
		files = slices.Insert(files, 0, dailyFile{path, newest})
		b.succeeded(&b.daily, newest.UnixMilli())
		b.log.Info().Str("file", path).Msg("made the daily backup")
	}
	for _, old := range files[min(kept, len(files)):] {
		err = errors.Join(err, os.Remove(old.path))
	}
	if err == nil {
		b.clearDailyFailure()
	}
	return err
}

func (b *Backups) noteNewest(made time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.daily.at = max(0, made.UnixMilli())
}

func (b *Backups) clearDailyFailure() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.daily.failure = ""
}

// series is one store's daily backups in a directory.
type series struct{ dir, word string }

func (b *Backups) openSeries() (series, error) {
	own := series{dir: b.dir}
	err := documents.Change(b.store, seriesKey, func(old []byte) (store.Batch, error) {
		if seriesWord.Match(old) { // anything else, from a file that was restored, could lead out of the directory
			own.word = string(old)
			return store.Batch{}, nil
		}
		own.word = strings.ToLower(rand.Text()[:6])
		return store.Batch{Documents: []store.Document{{Data: []byte(own.word)}}}, nil
	})
	if err != nil {
		return own, err
	}
	return own, os.MkdirAll(b.dir, 0o700)
}

func (s series) pathAt(at time.Time) string {
	return filepath.Join(s.dir, "parlor-"+at.UTC().Format(timeInName)+"-"+s.word+".backup")
}

// dailyFile is a whole backup. One that claims to be from the future counts as the oldest.
type dailyFile struct {
	path string
	made time.Time
}

// tidy deletes what a killed server has left unfinished, and lists the whole backups, newest first.
func (s series) tidy() (files []dailyFile, err error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return nil, err
	}
	ownName := regexp.MustCompile(`^parlor-\d{4}-\d\d-\d\d-\d{6}-` + s.word + `\.backup(\.\d+` + regexp.QuoteMeta(partialSuffix) + `)?$`)
	for _, entry := range slices.Backward(entries) {
		if !entry.Type().IsRegular() || !ownName.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(s.dir, entry.Name())
		if strings.HasSuffix(path, partialSuffix) {
			_ = os.Remove(path) // or the next look does
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		files = append(files, dailyFile{path, believable(info.ModTime())})
	}
	slices.SortStableFunc(files, func(a, b dailyFile) int { return b.made.Compare(a.made) })
	return files, nil
}

// believable allows for a file server whose clock is some hours ahead. A later time would put off every backup until then.
func believable(made time.Time) time.Time {
	if time.Until(made) > day {
		return time.Time{}
	}
	return made
}
