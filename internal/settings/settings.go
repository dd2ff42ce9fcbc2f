// Package settings keeps what a site's owner can change while the server runs.
//
// Each setting is stored by itself, so two owners who change different ones at once both win.
// A flag fixes a setting on its node. What is stored stays, and holds again once the flag is gone.
package settings

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/mirror"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Settings is this node's copy. It is safe for concurrent use once it is open.
type Settings struct {
	// Set once.
	games  *catalog.Catalog
	fixed  Change
	stored *mirror.Map[Change]

	present atomic.Pointer[Values]

	// Guarded by mu, which is held while apply runs, so that it gets the values in order.
	mu    sync.Mutex
	apply func(Values)
}

// New gives the settings as the flags alone make them. The caller must have checked the flags' values.
func New(games *catalog.Catalog, fixed Change) *Settings {
	s := &Settings{games: games, fixed: fixed, apply: func(Values) {}}
	s.present.Store(new(s.usual().with(fixed)))
	return s
}

func (s *Settings) usual() Values {
	return Values{Name: usualName, Games: s.games.IDs(), Chat: protocol.ChatOn}
}

// Open reads what is stored. The caller must then call [Settings.Follow].
func (s *Settings) Open(kept store.Store) (err error) {
	s.stored, err = mirror.Open(mirror.Config[Change]{Store: kept, Index: "settings"})
	if err == nil {
		s.refresh()
	}
	return err
}

// OnChange has apply called with the present values, and after each change.
func (s *Settings) OnChange(apply func(Values)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.apply = apply
	apply(s.Now())
}

// Follow takes up other nodes' changes until the context ends.
func (s *Settings) Follow(ctx context.Context) { s.stored.Follow(ctx, s.refresh) }

// Now gives the present values. The caller must not change their Games.
func (s *Settings) Now() Values { return *s.present.Load() }

// Keep is how long results are kept just now, or 0 for ever.
func (s *Settings) Keep() time.Duration { return s.Now().Keep() }

// MembersOnly reports whether guests are kept out just now.
func (s *Settings) MembersOnly() bool { return s.Now().MembersOnly }

// Fixed gives the keys of the settings that a flag has set.
func (s *Settings) Fixed() []string {
	return append([]string{}, slices.Sorted(maps.Keys(s.fixed.byKey()))...)
}

// Change stores all of a change, or refuses all of it. It holds on this node on return. A fixed setting may be given as it is.
func (s *Settings) Change(asked Change) error {
	changes, fixed := asked.byKey(), s.fixed.byKey()
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		parsed, err := changes[key].parse(s.games)
		switch byFlag, isFixed := fixed[key]; {
		case isFixed && (reflect.DeepEqual(changes[key], byFlag) || reflect.DeepEqual(parsed, byFlag)):
			delete(changes, key)
		case isFixed:
			return protocol.BadRequest.Englishf("%s is set by %s; start the server without that flag to change it here", key, flags[key])
		case err != nil:
			return err
		default:
			changes[key] = parsed
		}
	}
	defer s.refresh()
	return s.stored.Put(changes)
}

func (s *Settings) refresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	values := s.usual()
	for _, change := range s.stored.All {
		values = values.with(change)
	}
	values = values.with(s.fixed)
	// Another build may have stored games that this one lacks.
	values.Games = slices.DeleteFunc(slices.Clone(values.Games), func(id string) bool { return s.games.Game(id) == nil })
	if len(values.Games) == 0 {
		values.Games = s.games.IDs()
	}
	if !reflect.DeepEqual(values, s.Now()) {
		s.present.Store(&values)
		s.apply(values)
	}
}
