package members

import (
	"context"
	"crypto/rand"
	"encoding/hex"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
)

var (
	// ErrNoMember refuses an id that is not on the list.
	ErrNoMember = protocol.NotFound.Errorf("no member has that id")

	errIsMember = protocol.BadRequest.Errorf("that player is a member already")
	errFull     = protocol.BadRequest.Errorf("a server can have %d members at most; remove some first, or add fewer", Most)
)

// Card is a member with their key, which nobody can read again later.
type Card struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Key  string `json:"key"`
}

func (l *List) newCard(id, name string) (Card, stored) {
	key := protocol.NewKey()
	return Card{id, name, key}, stored{ID: id, Name: name, Key: DigestOf(key), Since: l.store.Now()}
}

func newID() string {
	var random [10]byte
	rand.Read(random[:])
	return "p" + hex.EncodeToString(random[:])
}

// Add makes a member for each name, or for none of them. It gives their cards in the same order.
func (l *List) Add(names []string) ([]Card, error) {
	if len(names) == 0 {
		return nil, protocol.BadRequest.Englishf("the field names must be a list of one name or more")
	}
	if len(names) > Most {
		return nil, errFull
	}
	cards, added := make([]Card, len(names)), make(map[string]stored, len(names))
	for i, typed := range names {
		name, err := protocol.ParseName(typed)
		if err != nil {
			return nil, protocol.BadName.Englishf("names[%d], %.100q, will not do, so nobody was added: %v", i, typed, err)
		}
		id := newID()
		cards[i], added[documents.Alias(id)] = l.newCard(id, name)
	}
	err := l.inTurn(func() error {
		if err := l.checkRoomFor(len(names)); err != nil {
			return err
		}
		return l.mirror.Put(added)
	})
	if l.IsMember(cards[0].ID) { // the list is stored, so its keys must be shown, even if other nodes have yet to be told
		return cards, nil
	}
	return nil, err
}

func (l *List) checkRoomFor(more int) error {
	if err := l.mirror.Refresh(); err != nil {
		return err
	}
	if l.Len()+more > Most {
		return errFull
	}
	return nil
}

// Admit makes a member of the guest, or the former member, who has this id.
func (l *List) Admit(id, typedName string) (Card, error) {
	name, err := protocol.ParseName(typedName)
	if err != nil {
		return Card{}, err
	}
	card, member := l.newCard(id, name)
	member.WasGuest = true
	err = l.inTurn(func() error {
		err := l.checkRoomFor(1)
		switch {
		case l.IsMember(id):
			return errIsMember
		case err != nil:
			return err
		}
		return l.mirror.Put(map[string]stored{documents.Alias(id): member})
	})
	if _, isStored := l.WithKey(member.Key); isStored { // as in Add
		return card, nil
	}
	return Card{}, err
}

// Rename changes a member's name, and gives the member as they now are.
func (l *List) Rename(id, typedName string) (Member, error) {
	name, err := protocol.ParseName(typedName)
	if err != nil {
		return Member{}, err
	}
	return Member{id, name}, l.change(id, func(member stored) *stored {
		member.Name = name
		return &member
	})
}

// NewKey gives a member a key in place of the one that they had.
func (l *List) NewKey(id string) (string, error) {
	key := protocol.NewKey()
	err := l.change(id, func(member stored) *stored {
		member.Key = DigestOf(key)
		return &member
	})
	if err != nil {
		return "", err
	}
	return key, nil
}

// Remove ends a membership.
func (l *List) Remove(id string) error {
	return l.change(id, func(member stored) *stored {
		if member.WasGuest {
			return &stored{Since: member.Since, WasGuest: true}
		}
		return nil
	})
}

func (l *List) change(id string, edit func(stored) *stored) error {
	return l.inTurn(func() error {
		return l.mirror.Change(documents.Alias(id), func(old *stored) (*stored, error) {
			if old == nil || old.ID == "" {
				return nil, ErrNoMember
			}
			return edit(*old), nil
		})
	})
}

// MatchEnded implements [features.Feature].
func (*List) MatchEnded(features.Match) error { return nil }

// Erase implements [features.Feature]. It ends a membership, since the list has the name.
// It waits for no other node's turn: the erasure's second pass undoes a change that was under way.
func (l *List) Erase(ctx context.Context, mark erasure.Mark) error {
	select {
	case l.changing <- struct{}{}:
		defer func() { <-l.changing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return l.mirror.Change(documents.Alias(mark.Player), func(member *stored) (*stored, error) {
		if member != nil && member.Since <= mark.At {
			member = nil
		}
		return member, nil
	})
}

// Export implements [features.Feature]. It adds a member's name on the list and when they were added, and nothing of their key.
func (l *List) Export(_ context.Context, to *features.Export) error {
	member, _, _ := l.mirror.Get(documents.Alias(to.Player))
	if member.ID == "" {
		return nil
	}
	return to.Field("member", map[string]any{"name": member.Name, "since": member.Since})
}
