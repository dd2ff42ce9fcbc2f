package table

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// An arranged room is for one match between players whom someone else has chosen.

var (
	errArranged = protocol.Forbidden.Errorf("the seats of a tournament's room cannot be changed")
	errOneMatch = protocol.WrongPhase.Errorf("a tournament's room holds one match")
)

func (t *Table) arranged() bool { return t.Reserved != nil }

// TermsFor checks the game, options, clock and chat that an organize asks for.
func TermsFor(catalog []*games.Game, asked protocol.Table) (protocol.Terms, error) {
	variant, err := variantOf(catalog, &asked)
	if err != nil {
		return protocol.Terms{}, err
	}
	clock, chat := find(catalog, asked.Game).Info().Clocks[0], protocol.ChatOn
	if asked.NamesClock() {
		clock, err = clockOf(&asked)
	}
	if asked.Chat != nil {
		chat = *asked.Chat
	}
	switch {
	case err != nil:
		err = protocol.BadOptions.Errorf("%s", err)
	case !slices.Contains(variant.Seats, 2):
		err = protocol.BadOptions.Errorf("a tournament needs a game that two can play, and %s with these options is not one", asked.Game)
	case clock.Seconds+clock.Bank == 0:
		err = protocol.BadOptions.Errorf("a tournament needs a clock or a bank, so that no match holds up the rest")
	case !slices.Contains(protocol.ChatModes, chat):
		err = protocol.BadOptions.Errorf("the chat must be on, phrases or off")
	}
	return protocol.Terms{
		Game: asked.Game, Options: protocol.Encode(variant.Options), Clock: clock.Seconds, Bank: clock.Bank, Increment: clock.Increment, Chat: storedChat(chat),
	}, err
}

// PlanArranged lays the table, with its players at it.
func PlanArranged(catalog []*games.Game, a protocol.Arrangement) (*Table, error) {
	asked := &protocol.Table{Game: a.Terms.Game, Seats: new(len(a.Players))}
	_ = json.Unmarshal(a.Terms.Options, &asked.Options) // as TermsFor wrote them
	t, err := Plan(catalog, asked)
	if err != nil {
		return nil, err
	}
	t.Clock, t.Bank, t.Increment, t.Chat = a.Terms.Clock, a.Terms.Bank, a.Terms.Increment, a.Terms.Chat
	t.Tournament, t.Wait = a.Tournament, a.Terms.Wait
	for seat, player := range a.Players {
		t.Seats[seat].Player, t.Reserved = &Player{ID: player.ID, Name: player.Name}, append(t.Reserved, player.ID)
	}
	return t, nil
}

// Withdraw has these seats lose, whether or not the match has begun. It takes an event for each.
func (t *Table) Withdraw(withdrawn []bool) *Event {
	if t.closed != "" || !slices.Contains(withdrawn, true) {
		return nil
	}
	if t.Phase() == Waiting {
		return t.closeWith(func(seat int) bool { return !withdrawn[seat] })
	}
	for seat, gone := range withdrawn {
		if gone && t.play.CanForfeit(seat) {
			return &Event{Op: opResign, Seat: seat}
		}
	}
	return nil
}

// closeWith ends a room whose match never began. In an arranged one, those who came win.
func (t *Table) closeWith(came func(seat int) bool) *Event {
	e := Close(protocol.LeftNoShow)
	for seat := range t.Reserved {
		if came(seat) {
			e.Came = append(e.Came, seat)
		}
	}
	return e
}

// Outcome is how an arranged room came out, once its match is over or it has closed.
func (t *Table) Outcome() (outcome protocol.Outcome) {
	outcome.Tournament, outcome.Match = t.Tournament, t.Ended()
	for seat := range t.Reserved {
		switch {
		case outcome.Match != "":
			outcome.Results = append(outcome.Results, string(t.Match.Results[seat]))
		case slices.Contains(t.came, seat):
			outcome.Results = append(outcome.Results, string(games.Won))
		case t.closed == protocol.LeftNoShow:
			outcome.Results = append(outcome.Results, string(games.Lost))
		}
	}
	return outcome
}
