package embedded

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

const (
	// firstSweep gives players time to come back after the server was down, or asleep, for days.
	firstSweep = time.Minute
	sweepEvery = 10 * time.Minute
	// sweepChunk is how many journals or values are deleted while appends wait.
	sweepChunk = 20
	// unknownLife is for a journal whose head has been lost to damage.
	unknownLife = 30 * 24 * time.Hour
)

func (s *Store) sweepLoop() {
	for wait := firstSweep; ; wait = sweepEvery {
		select {
		case <-s.stop:
			return
		case <-time.After(wait):
		}
		if status := s.status(); status.Served < status.Now || !s.older(status.Gap, firstSweep) {
			continue
		}
		if err := s.sweep(); err != nil && s.usable() == nil {
			s.cfg.Log.Error().Err(err).Msg("cannot delete what has expired")
		}
	}
}

// sweep finds what has expired without a lock, and checks again as it deletes.
func (s *Store) sweep() error {
	journals, errJournals := s.expiredJournals()
	values, errValues := s.expiredValues()
	return errors.Join(errJournals, errValues, s.deleteEach(journals, s.deleteJournal), s.deleteEach(values, s.deleteValue))
}

func (s *Store) deleteEach(names []string, drop func(name string) error) (err error) {
	for chunk := range slices.Chunk(names, sweepChunk) {
		if err := s.Ready(); err != nil {
			return err
		}
		s.sweeping.Lock()
		for _, name := range chunk {
			err = errors.Join(err, drop(name))
		}
		s.sweeping.Unlock()
	}
	return err
}

func (s *Store) older(at int64, age time.Duration) bool { return at <= s.Now()-age.Milliseconds() }

// lastChanges gives the time of the latest entry of each journal in a range of keys. A damaged entry counts as old.
func (s *Store) lastChanges(part store.Range) (map[string]int64, error) {
	changed := map[string]int64{}
	err := s.walk(key("j"), part, func(rest, value string) bool {
		name, _, _ := strings.Cut(rest, "/")
		e, _ := store.ParseEntry(value)
		changed[name] = max(changed[name], e.At)
		return true
	})
	return changed, err
}

func (s *Store) hasExpired(name string, changed int64) bool {
	stored, err := s.head(name)
	return err == nil && s.older(changed, cmp.Or(stored.life, unknownLife))
}

func (s *Store) expiredJournals() (names []string, err error) {
	changed, err := s.lastChanges(store.Range{})
	for name, at := range changed {
		if s.hasExpired(name, at) {
			names = append(names, name)
		}
	}
	return names, err
}

func (s *Store) deleteJournal(name string) error {
	changed, err := s.lastChanges(store.Range{After: name + "/", Before: name + "0"}) // '0' follows '/'
	if err != nil || !s.hasExpired(name, changed[name]) {
		return err
	}
	keys, err := s.entryKeys(name)
	if err != nil {
		return err
	}
	err = s.apply(pebble.NoSync, func(b *pebble.Batch) {
		for _, k := range append(keys, key("H", name)) {
			remove(b, k)
		}
	})
	if attached, ok := s.attached.Load(name); ok {
		attached.(*journal).loaded = false
		attached.(*journal).listener.Stale()
	}
	return err
}
