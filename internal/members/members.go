// Package members keeps the list of people to whom the owner has given a name and a key.
//
//   - Every node holds the whole list, through package mirror, so a log-in reads nothing. No pruning reaches the list.
//   - A member's id has a guest's form, since a guest may become a member and records never change.
//   - Only a key's digest is stored. A member is stored under their alias, so that nothing of the id outlasts an erasure.
//   - The owner's changes take turns across all nodes. So the list never grows past [Most], and no rename brings an old key back.
package members

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/mirror"
	"github.com/parlor/parlor/internal/store"
)

// Most is how many members a server may have.
const Most = 2000

const index = "members"

// Member is someone on the list.
type Member struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// stored is a member, or with no ID what is left of a removed member who had been a guest.
type stored struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	Key  Digest `json:"key,omitempty"`
	// Since is when the member was added. An earlier erasure does not end the membership.
	Since int64 `json:"since"`
	// WasGuest is true if there is a guest's token for the id, which must not work again.
	WasGuest bool `json:"was_guest,omitempty"`
}

// List is this node's copy. It is safe for concurrent use.
type List struct {
	// Set once.
	store  store.Store
	mirror *mirror.Map[stored]
	// changing and reading each have room for one holder. They are channels because a holder waits for the store.
	changing, reading chan struct{}

	// begun counts the reads of CatchUp. Guarded by reading, done is the number of the last that succeeded.
	begun atomic.Int64
	done  int64

	// Guarded by mu.
	mu    sync.RWMutex
	byID  map[string]Member
	byKey map[Digest]string // ids
	names map[string]int    // how many members have each folded name
}

// Open reads the list. The caller must then call [List.Follow].
func Open(s store.Store) (l *List, err error) {
	l = &List{
		store: s, changing: make(chan struct{}, 1), reading: make(chan struct{}, 1),
		byID: map[string]Member{}, byKey: map[Digest]string{}, names: map[string]int{},
	}
	l.mirror, err = mirror.Open(mirror.Config[stored]{Store: s, Index: index, OnLearn: l.learn})
	return l, err
}

// Follow keeps the copy and the store in step until the context ends. It calls onChange after the list has changed.
func (l *List) Follow(ctx context.Context, onChange func()) { l.mirror.Follow(ctx, onChange) }

func (l *List) learn(_ string, old, member *stored) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if old != nil && old.ID != "" {
		delete(l.byID, old.ID)
		delete(l.byKey, old.Key)
		name := Fold(old.Name)
		l.names[name]--
		if l.names[name] == 0 {
			delete(l.names, name)
		}
	}
	if member != nil && member.ID != "" {
		l.byID[member.ID] = Member{member.ID, member.Name}
		l.byKey[member.Key] = member.ID
		l.names[Fold(member.Name)]++
	}
}

// CatchUp learns every change that was stored before the call. Callers who come together share one read.
func (l *List) CatchUp(ctx context.Context) error {
	before := l.begun.Load()
	select {
	case l.reading <- struct{}{}:
		defer func() { <-l.reading }()
	case <-ctx.Done():
		return store.Unavailable(ctx.Err())
	}
	if l.done > before {
		return nil
	}
	number := l.begun.Add(1)
	if err := l.mirror.Refresh(); err != nil {
		return err
	}
	l.done = number
	return nil
}

// Len is the number of members.
func (l *List) Len() int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.byID)
}

// Get gives the member with this id.
func (l *List) Get(id string) (member Member, found bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	member, found = l.byID[id]
	return member, found
}

// IsMember reports whether a player is on the list.
func (l *List) IsMember(id string) bool {
	_, found := l.Get(id)
	return found
}

// All gives every member, in no order.
func (l *List) All() []Member {
	l.mu.RLock()
	defer l.mu.RUnlock()
	all := make([]Member, 0, len(l.byID))
	for _, member := range l.byID {
		all = append(all, member)
	}
	return all
}

// WithKey gives the member whose key has this digest.
func (l *List) WithKey(key Digest) (member Member, found bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	member, found = l.byID[l.byKey[key]]
	return member, found
}

// HasName reports whether a member has a name that reads the same as this one.
func (l *List) HasName(name string) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.names) > 0 && l.names[Fold(name)] > 0
}

// WasGuest reports whether the guest with this id has been made a member, even one who has since been removed.
func (l *List) WasGuest(id string) bool {
	member, _, _ := l.mirror.Get(documents.Alias(id))
	return member.WasGuest
}
