package table

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// An arranged room is for one match between players whom a tournament or a site has chosen.

var (
	errArranged = protocol.Forbidden.Errorf("the seats of an arranged match cannot be changed")
	errOneMatch = protocol.WrongPhase.Errorf("this room was arranged for one match, and has had it")
	errNotRated = protocol.BadOptions.Errorf("this game has no ratings, so its matches cannot be rated")
)

// TermsFor checks the game, options, clock and chat that an organize asks for. Its pairings have the seats of a quick match.
func TermsFor(catalog []*games.Game, asked protocol.Table) (protocol.Terms, error) {
	terms, err := optionTerms(catalog, &asked)
	if err != nil {
		return protocol.Terms{}, err
	}
	info := engine.Find(catalog, asked.Game).Info()
	clock, chat := info.Clocks[0], protocol.ChatOn
	if asked.NamesClock() {
		clock, err = clockOf(&asked)
	}
	if asked.Chat != nil {
		chat = *asked.Chat
	}
	switch {
	case err != nil:
		err = protocol.BadOptions.Englishf("%s", err)
	case asked.Rated && !info.Rated:
		err = errNotRated
	case clock.Seconds+clock.Bank == 0:
		err = protocol.BadOptions.Errorf("a tournament needs a clock or a bank, so that no match holds up the rest")
	case !slices.Contains(protocol.ChatModes, chat):
		err = protocol.BadOptions.Englishf("the chat must be on, phrases or off")
	}
	terms.Rated, terms.Chat = asked.Rated, storedChat(chat)
	terms.Clock, terms.Bank, terms.Increment = clock.Seconds, clock.Bank, clock.Increment
	return terms, err
}

// PlanArranged makes the table of a tournament's room, with its players seated.
func PlanArranged(catalog []*games.Game, a protocol.Arrangement) (*Table, error) {
	asked := &protocol.Table{Game: a.Terms.Game, Options: optionsIn(a.Terms), Seats: new(len(a.Players))}
	t, err := Plan(catalog, asked)
	if err != nil {
		return nil, err
	}
	t.Clock = Clock{Seconds: a.Terms.Clock, Bank: a.Terms.Bank, Increment: a.Terms.Increment}
	t.Chat, t.Rated = a.Terms.Chat, a.Terms.Rated
	t.Tournament, t.Wait = a.Tournament, a.Terms.Wait
	t.EventName, t.Round = a.Name, a.Round
	t.reserve(a.Players)
	for seat, entered := range a.Entered {
		t.Seats[seat].Since = entered
	}
	return t, nil
}

// PlanBooked checks what a site asks for, and makes the table with its players seated.
func PlanBooked(catalog []*games.Game, b protocol.Booking) (*Table, error) {
	asked := *b.Table
	variant, err := variantOf(catalog, &asked)
	if err != nil {
		return nil, err
	}
	seats := len(b.Players)
	bots := len(slices.DeleteFunc(slices.Clone(b.Players), func(p protocol.Player) bool { return !p.Bot }))
	switch {
	case !slices.Contains(variant.Seats, seats):
		return nil, protocol.BadOptions.Englishf("with these options, the players of %s must number one of %v", asked.Game, variant.Seats)
	case bots == seats:
		return nil, protocol.BadOptions.Englishf("one of the players must be a person")
	case bots > 0 && engine.Find(catalog, asked.Game).Info().PeopleOnly:
		return nil, protocol.BadOptions.Englishf("the players of %s must all be people; the computer cannot play it", asked.Game)
	}
	asked.Seats, asked.Bots = &seats, &bots
	t, err := Plan(catalog, &asked)
	if err != nil {
		return nil, err
	}
	t.Tag = b.Tag
	t.reserve(b.Players)
	for seat, id := range t.Reserved {
		if first := slices.Index(t.Reserved, id); first != seat {
			return nil, protocol.BadRequest.Englishf("players[%d] and players[%d] have the same id, %s", first, seat, id)
		}
	}
	return t, nil
}

func (t *Table) reserve(players []protocol.Player) {
	for seat, given := range players {
		player := &Player{ID: given.ID, Name: given.Name}
		if given.Bot {
			player = computerAt(seat)
		}
		t.Seats[seat].Player = player
		t.Reserved = append(t.Reserved, player.ID)
	}
}

// Rename gives the whole table with its players under these names, or nil if that changes nothing. A match that is over keeps its names.
func (t *Table) Rename(players []protocol.Player) *Event {
	if t.closed != "" || t.Phase() == Finished {
		return nil
	}
	e, renamed := t.Whole(), false
	next := e.Table
	next.Seats = slices.Clone(t.Seats)
	if t.Match != nil {
		next.Match = new(*t.Match)
		next.Match.Seats = slices.Clone(t.Match.Seats)
	}
	for _, given := range players {
		seat := t.SeatOf(given.ID)
		if seat < 0 || t.Seats[seat].Player.Name == given.Name {
			continue
		}
		renamed = true
		next.Seats[seat].Player = &Player{ID: given.ID, Name: given.Name}
		if t.Match != nil && t.dealtIn(seat) {
			next.Match.Seats[seat].Name = given.Name
		}
	}
	if !renamed {
		return nil
	}
	return e
}

// Withdraw has the withdrawn seats lose, whether or not the match has begun. In a running match each seat takes an event of its own.
func (t *Table) Withdraw(withdrawn, removed []bool) *Event {
	if t.closed != "" || !slices.Contains(withdrawn, true) {
		return nil
	}
	if t.Phase() == Waiting {
		return t.closeUnplayed(func(seat int) bool { return !withdrawn[seat] })
	}
	for seat, gone := range withdrawn {
		switch {
		case !gone || !t.play.CanForfeit(seat):
		case removed[seat]:
			return &Event{Op: opResign, Seat: seat, Reason: protocol.LeftRemoved}
		default:
			return &Event{Op: opResign, Seat: seat}
		}
	}
	return nil
}

// Outcome is how an arranged room came out, once its match is over or it has closed.
func (t *Table) Outcome() (outcome protocol.Outcome) {
	outcome.Tournament, outcome.Match = t.Tournament, t.Ended()
	if outcome.Match != "" {
		outcome.Reason = t.Match.Reason
	}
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
