package auth

import (
	"net/http"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
)

// byToken is the [Caller.Proof] of a guest. No digest reads so.
const byToken = "guest"

// Caller is the player who has made an HTTP request.
type Caller struct {
	ID string
	// Proof says what they showed: a guest's token, which key, or with "" the site's log-in. It lets nobody in, so it may be stored.
	Proof string
}

// OfRequest gives the id of the player who makes an HTTP request.
func (a *Accounts) OfRequest(r *http.Request, from *limits.Address) (id string, err error) {
	caller, err := a.CallerOf(r, from)
	return caller.ID, err
}

// CallerOf gives the player who makes an HTTP request. A guest's token and an auth come in the same header.
func (a *Accounts) CallerOf(r *http.Request, from *limits.Address) (Caller, error) {
	given := bearer(r)
	if given != "" && (a.TakesAuth() || isKey(given) || !IsToken(given) && !a.TakesCookie()) {
		member, err := a.logIn(r.Context(), given, from, func() error { return nil }) // the request has been counted
		mayBeGuest := protocol.BadAuth.Is(err) && a.HasGuests() && IsToken(given)
		if !mayBeGuest {
			return Caller{member.ID, string(member.key)}, err
		}
	}
	if a.HasGuests() {
		return a.guestOf(r)
	}
	if member := a.identify(r); member.ID != "" {
		return Caller{ID: member.ID}, nil
	}
	return Caller{}, errLogIn
}

func (a *Accounts) guestOf(r *http.Request) (Caller, error) {
	token, err := GuestToken(r)
	if err != nil {
		return Caller{}, err
	}
	id := GuestID(token)
	if a.members.WasGuest(id) {
		return Caller{}, errNowMember
	}
	return Caller{id, byToken}, nil
}

// StillAdmits reports whether the token or key of an earlier request would work now. Only the site could say that of its own log-in.
func (a *Accounts) StillAdmits(c Caller) bool {
	if c.Proof == byToken {
		return a.CheckGuest(c.ID) == nil
	}
	return a.CheckLogIn(LogIn{key: members.Digest(c.Proof)}) == nil
}
