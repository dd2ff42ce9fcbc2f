package auth

import (
	"context"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
)

var (
	errWrongKey   = protocol.BadAuth.Errorf("that key is wrong, or no longer works; check it, or ask for a new one")
	errNowMember  = protocol.BadAuth.Errorf("you are a member now; log in with your key")
	errTokenEnded = protocol.BadToken.Englishf("that token ended when its guest became a member; say hello without one to get a new one")
)

// LogIn is the member who has said a hello. A guest's has no id.
type LogIn struct {
	protocol.Player
	// key is empty unless the member gave one.
	key members.Digest
}

// ByKey reports whether the member is on the owner's list.
func (l LogIn) ByKey() bool { return l.key != "" }

// UseMembers lets the members on the owner's list log in. It must come before the first request.
func (a *Accounts) UseMembers(list *members.List) { a.members = list }

// HasMembers reports whether anyone has a key just now.
func (a *Accounts) HasMembers() bool { return a.members != nil && a.members.Len() > 0 }

// MemberName gives the name that the owner's list has for a player.
func (a *Accounts) MemberName(id string) (name string, isMember bool) {
	member, found := a.members.Get(id)
	return member.Name, found
}

// CheckLogIn refuses a log-in whose key has since been replaced or taken away.
func (a *Accounts) CheckLogIn(l LogIn) error {
	if _, found := a.withKey(l.key); l.ByKey() && !found {
		return errWrongKey
	}
	return nil
}

// CheckGuest refuses the guest with this id if there are no guests, or if the id has become a member's.
func (a *Accounts) CheckGuest(id string) error {
	switch {
	case a.members.IsMember(id):
		return errNowMember
	case !a.HasGuests():
		return errLogIn
	case a.members.WasGuest(id):
		return errTokenEnded
	}
	return nil
}

func isKey(auth string) bool {
	_, ok := protocol.ParseKey(auth)
	return ok
}

func (a *Accounts) withKey(key members.Digest) (LogIn, bool) {
	member, found := a.members.WithKey(key)
	return LogIn{protocol.Player{ID: member.ID, Name: member.Name}, key}, found
}

// withUnknownKey looks in the store for a key that this node has not heard of, and counts the key as wrong if it is not there either.
func (a *Accounts) withUnknownKey(ctx context.Context, key members.Digest, from *limits.Address) (LogIn, error) {
	if err := from.MayGuessKey(); err != nil {
		return LogIn{}, err
	}
	if key != "" {
		if err := a.members.CatchUp(ctx); err != nil {
			return LogIn{}, err
		}
		if member, found := a.withKey(key); found {
			return member, nil
		}
	}
	from.CountWrongKey()
	return LogIn{}, errWrongKey
}
