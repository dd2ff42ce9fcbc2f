package table

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
)

// A challenge is a room that keeps its last free seat for one player, until they answer or the challenger leaves.

// The answers to a challenge. They are stored, so they never change.
const (
	accepted = "accepted"
	declined = "declined"
)

var (
	errSeatKept   = protocol.Forbidden.Errorf("one seat must stay free for the player who was challenged")
	errRatedSeats = protocol.Forbidden.Errorf("the seats of a rated challenge cannot be changed")
	errRatedMatch = protocol.Forbidden.Errorf("a host cannot send a player out of a rated match")
)

// Challenge lasts until the room's first match starts. Copies of a table share it, so it is replaced and never changed.
type Challenge struct {
	// From is the id of the challenger, who has a seat.
	From   string `json:"from"`
	To     Player `json:"to"`
	Answer string `json:"answer,omitempty"`
	// Since is when it was made, so that an erasure before that leaves it alone.
	Since int64 `json:"since,omitempty"`
}

func (c *Challenge) waits() bool { return c != nil && c.Answer == "" }

func (c *Challenge) involves(player string) bool {
	return c != nil && (c.From == player || c.To.ID == player)
}

func (c *Challenge) dated(at int64) *Challenge {
	if c == nil {
		return nil
	}
	return &Challenge{c.From, c.To, c.Answer, cmp.Or(c.Since, at)}
}

// shown gives the invited player as others are told of them, or nil once they have sat down.
func (c *Challenge) shown() *protocol.Invite {
	if c == nil || c.Answer == accepted {
		return nil
	}
	return &protocol.Invite{ID: c.To.ID, Name: c.To.Name, Declined: c.Answer == declined}
}

// CheckChallenge checks the invite and rated of the create from which this table was planned, before anyone is seated.
func (t *Table) CheckChallenge(catalog []*games.Game, asked *protocol.Table) error {
	switch {
	case asked.Invite == "" && asked.Rated:
		return protocol.BadOptions.Englishf("only a challenge can be rated; name the other player in invite")
	case asked.Invite == "":
		return nil
	case !asked.Sit:
		return protocol.BadOptions.Englishf("a challenger must sit; leave out sit or invite")
	case len(t.Seats)-or(asked.Bots, 0) < 2:
		return protocol.BadOptions.Errorf("a challenge needs a seat for each of you")
	case asked.Rated && !engine.Find(catalog, t.Game).Info().Rated:
		return errNotRated
	case asked.Rated && len(t.Seats) != 2:
		return protocol.BadOptions.Errorf("only a challenge with two seats can be rated")
	}
	return nil
}

// Invited gives the id of the player whose answer the room waits for, or nothing.
func (t *Table) Invited() string {
	if !t.Challenge.waits() || t.closed != "" {
		return ""
	}
	return t.Challenge.To.ID
}

// Invites reports whether the room waits for this player's answer.
func (t *Table) Invites(player string) bool { return player != "" && t.Invited() == player }

// Challenges reports whether this player has been challenged here and has not accepted.
func (t *Table) Challenges(player string) bool {
	invite := t.Challenge.shown()
	return invite != nil && invite.ID == player
}

// keepsLastSeat reports whether the only free seat is the invited player's.
func (t *Table) keepsLastSeat() bool {
	first := slices.IndexFunc(t.Seats, Seat.free)
	return t.Challenge.waits() && !slices.ContainsFunc(t.Seats[first+1:], Seat.free)
}

// Decline is the invited player's no.
func Decline() *Event { return &Event{Op: opRefuse} }

// answer takes in the invited player's answer. After a no the room is like any other.
func (t *Table) answer(with string) {
	if c := t.Challenge; c != nil {
		t.Challenge = &Challenge{c.From, c.To, with, c.Since}
		t.Rated = t.Rated && with == accepted
	}
}

// endChallengeOf follows a player's going. Nobody who comes in their place has agreed to anything.
func (t *Table) endChallengeOf(player string) {
	if t.Challenge.involves(player) {
		t.Challenge, t.Rated = nil, false
	}
}

// leaveSeat is freeSeat, but a challenger who is still alone takes the room with them.
func (t *Table) leaveSeat(seat int) *Event {
	if t.Challenge.waits() && len(slices.Collect(t.People)) == 1 {
		return Close(protocol.LeftWithdrawn)
	}
	return t.freeSeat(seat)
}

// WithdrawIf gives the event that takes back a challenge which waits, if its challenger is one of these. Otherwise it gives nil.
func (t *Table) WithdrawIf(unwelcome func(player string) bool) *Event {
	if t.Invited() == "" || !unwelcome(t.Challenge.From) {
		return nil
	}
	return t.leaveSeat(t.SeatOf(t.Challenge.From))
}

// RenameInvited gives the whole table with the invited player under this name, or nil if that changes nothing.
func (t *Table) RenameInvited(player protocol.Player) *Event {
	if !t.Invites(player.ID) || t.Challenge.To.Name == player.Name {
		return nil
	}
	e := t.Whole()
	e.Table.Challenge = new(*t.Challenge)
	e.Table.Challenge.To.Name = player.Name
	return e
}

// awaitedChallenger gives the id of a challenger whom a full table that has accepted cannot start without, or nothing.
func (t *Table) awaitedChallenger() string {
	c := t.Challenge
	if c == nil || c.Answer != accepted || t.Open() || t.Days > 0 && t.Seats[t.SeatOf(c.From)].Ready {
		return ""
	}
	return c.From
}

// playsRated reports whether this is a seat in a rated match that is running.
func (t *Table) playsRated(seat int) bool { return seat >= 0 && t.Phase() == Playing && t.Match.Rated }

// challengeHead is the challenge as a head has it.
func (t *Table) challengeHead() places.Challenge {
	shown := t.Challenge.shown()
	if shown == nil {
		return places.Challenge{}
	}
	return places.Challenge{From: t.Challenge.From, To: *shown}
}
