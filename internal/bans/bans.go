// Package bans keeps the list of who may not connect. Every node holds it, so that a hello reads nothing.
package bans

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/mirror"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	index   = "bans"
	maxBans = 10_000
)

var errFull = protocol.BadRequest.Englishf("there are %d bans, which is the most; pardon someone first", maxBans)

// Line is a ban as it is stored. It was made at one time and ends at another, which is 0 if it never does.
func Line(who string, at, until int64) store.Line {
	return store.Line{Index: index, Text: mirror.Line(who, at, until)}
}

func holds(until, now int64) bool { return until == 0 || until > now }

// List is this node's copy.
type List struct {
	store store.Store
	ends  *mirror.Map[int64]
}

// Open reads the bans. The caller must then call [List.Follow].
func Open(s store.Store) (*List, error) {
	ends, err := mirror.Open(mirror.Config[int64]{Store: s, Index: index, Ends: func(until int64) int64 { return until }})
	return &List{s, ends}, err
}

// Follow keeps the copy and the store in step until the context ends. It calls onChange after the bans have changed.
func (l *List) Follow(ctx context.Context, onChange func()) { l.ends.Follow(ctx, onChange) }

// Until gives the end of someone's ban, which is 0 if it has none.
func (l *List) Until(who string) (until int64, banned bool) {
	until, at, found := l.ends.Get(who)
	return until, found && holds(until, max(at, l.store.Now()))
}

// Has reports whether someone is banned.
func (l *List) Has(who string) bool {
	_, banned := l.Until(who)
	return banned
}

// All gives the end of each ban, as the store has them now.
func (l *List) All() (map[string]int64, error) {
	err := l.ends.Refresh()
	return l.holding(), err
}

// Add bans someone, in place of any ban before. A length of 0 is for good.
func (l *List) Add(who string, length time.Duration) error {
	if !l.Has(who) && l.ends.Size() >= maxBans && len(l.holding()) >= maxBans {
		return errFull
	}
	var until int64
	if length != 0 {
		until = l.store.Now() + length.Milliseconds()
	}
	return l.ends.Put(map[string]int64{who: until})
}

// Remove ends someone's ban, if they have one.
func (l *List) Remove(who string) error { return l.ends.Delete(who) }

func (l *List) holding() map[string]int64 {
	now, ends := l.store.Now(), map[string]int64{}
	for who, until := range l.ends.All {
		if holds(until, now) {
			ends[who] = until
		}
	}
	return ends
}
