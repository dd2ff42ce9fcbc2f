package table

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// Sit returns a player to their seat, or gives them the first free seat, or the seat that they want.
func (t *Table) Sit(code string, player Player, want *int) (*Event, error) {
	seat := t.SeatOf(player.ID)
	if want != nil && t.arranged() {
		return nil, errArranged
	}
	if seat < 0 && t.keepsLastSeat() && !t.Invites(player.ID) {
		return nil, protocol.RoomFull.Errorf("the last seat in room %s is kept for someone else; you can watch instead", code)
	}
	if want != nil && (*want != seat || seat < 0) {
		return t.sitAt(*want, player)
	}
	if want != nil && t.Seats[seat].Choosing {
		return t.takeSeat(seat, player), nil
	}
	if seat >= 0 && *t.Seats[seat].Player == player {
		return nil, nil
	}
	if seat < 0 && t.arranged() && t.Phase() != Playing {
		if own := slices.Index(t.Reserved, player.ID); own >= 0 && t.Seats[own].free() {
			seat = own
		}
	} else if seat < 0 && t.seatsNewcomers() {
		seat = slices.IndexFunc(t.Seats, Seat.free)
	}
	if seat < 0 {
		return nil, protocol.RoomFull.Errorf("room %s is full; you can watch it instead", code)
	}
	e := t.takeSeat(seat, player)
	e.Auto = t.Seats[seat].Choosing || t.Seats[seat].free() && t.choosesTeams()
	return e, nil
}

// choosesTeams reports whether a newcomer joins other people who pick their own teams.
func (t *Table) choosesTeams() bool {
	return t.teams != nil && !t.quick() && !t.arranged() && slices.ContainsFunc(t.Seats, Seat.person)
}

func (t *Table) takeSeat(seat int, player Player) *Event {
	e := &Event{Op: opSit, Seat: seat, Player: &player}
	if t.needsHost() {
		e.Host = &player.ID
	}
	return e
}

func (t *Table) sitAt(seat int, player Player) (*Event, error) {
	from := t.SeatOf(player.ID)
	switch {
	case seat < 0 || seat >= len(t.Seats):
		return nil, t.errNoSuchSeat()
	case !t.Seats[seat].free():
		return nil, protocol.RoomFull.Errorf("seat %d is taken", seat+1)
	case from < 0 && t.seatsNewcomers():
		return t.takeSeat(seat, player), nil
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case t.quick():
		return nil, errQuickSeats
	case t.Rated:
		return nil, errRatedSeats
	}
	seats := slices.Clone(t.Seats)
	seats[from], seats[seat] = Seat{}, seats[from]
	seats[seat].Player, seats[seat].Choosing = &player, false
	return t.reseat(seats), nil
}

func (t *Table) errNoSuchSeat() error {
	return protocol.BadRequest.Englishf("the field seat must be from 0 to %d", len(t.Seats)-1)
}

var errQuickSeats = protocol.Forbidden.Errorf("the seats of a quick match's room cannot be rearranged")

// Fill gives the free seats to the computer.
func (t *Table) Fill(who Asker, gone Absences) (*Event, error) {
	if err := t.mayChangeSeats(who, gone); err != nil {
		return nil, err
	}
	switch {
	case t.game.Info().PeopleOnly:
		return nil, errPeopleOnly
	case t.keepsLastSeat():
		return nil, errSeatKept
	case !t.Open():
		return nil, nil
	case !slices.ContainsFunc(t.Seats, Seat.person):
		return nil, errNoPerson
	}
	return &Event{Op: opFill}, nil
}

// Vacate frees the computer's seat, or that of a player who has gone.
func (t *Table) Vacate(who Asker, seat int, gone Absences) (*Event, error) {
	if err := t.mayChangeSeats(who, gone); err != nil {
		return nil, err
	}
	switch {
	case seat < 0 || seat >= len(t.Seats):
		return nil, t.errNoSuchSeat()
	case t.Seats[seat].free():
		return nil, nil
	case t.Phase() == Playing && t.dealtIn(seat):
		return nil, errMatchRunning
	case !t.Seats[seat].person():
		return &Event{Op: opFree, Seat: seat}, nil
	}
	player := t.Seats[seat].Player.ID
	if !gone.long(player) {
		return nil, protocol.BadRequest.Errorf("a player's seat can be freed once they have been offline for a minute")
	}
	e := &Event{Op: opFree, Seat: seat}
	if player != who.ID { // a host who watches may free their own seat, and stay the host
		e = t.freeSeat(seat)
		e.Removed = []string{player}
	}
	return e, nil
}

// OrderSeats answers the request arrange.
func (t *Table) OrderSeats(who Asker, layout protocol.Layout, gone Absences) (*Event, error) {
	order := layout.Order
	if who.Seat >= 0 && t.quick() {
		return nil, errQuickSeats
	}
	if err := t.mayChangeSeats(who, gone); err != nil {
		return nil, err
	}
	if t.Phase() == Playing {
		return nil, errMatchRunning
	}
	if t.Rated {
		return nil, errRatedSeats
	}
	named := slices.DeleteFunc(slices.Clone(order), func(id string) bool { return id == "" || id == protocol.BotSeat })
	slices.Sort(named)
	if !slices.Equal(named, slices.Sorted(t.People)) {
		return nil, protocol.BadRequest.Englishf("the field seats must name every seated person once, and nobody else")
	}
	if variant, err := t.game.Variant(t.Options); err != nil || !slices.Contains(variant.Seats, len(order)) {
		return nil, protocol.BadOptions.Englishf("with these options, the seats of %s must number one of %v", t.Game, variant.Seats)
	}
	if t.game.Info().PeopleOnly && slices.Contains(order, protocol.BotSeat) {
		return nil, errPeopleOnly
	}
	if len(named) == 0 && !slices.Contains(order, "") {
		return nil, errNoPerson
	}
	if t.Challenge.waits() && !slices.Contains(order, "") {
		return nil, errSeatKept
	}
	teams, err := t.chooseTeams(layout)
	if err != nil {
		return nil, err
	}
	seats := make([]Seat, len(order))
	for i, id := range order {
		switch {
		case id == protocol.BotSeat && i < len(t.Seats) && t.Seats[i].bot():
			seats[i] = t.Seats[i]
		case id == protocol.BotSeat:
			seats[i].Player = computerAt(i)
		case id != "":
			seats[i] = t.Seats[t.SeatOf(id)]
			seats[i].Choosing = seats[i].Choosing && id != who.ID
		}
	}
	sameSeats := slices.EqualFunc(seats, t.Seats, func(a, b Seat) bool { return a.Player == b.Player })
	if t.Phase() == Waiting && sameSeats && slices.Equal(teams, t.ChosenTeams) && layout.Hold == t.Held {
		return nil, nil
	}
	e := t.reseat(seats)
	e.Table.ChosenTeams, e.Table.Held = teams, layout.Hold
	return e, nil
}

// chooseTeams checks the teams of a layout. It gives nil for the game's usual teams.
func (t *Table) chooseTeams(layout protocol.Layout) ([]int, error) {
	usual := record.Teams(t.game, t.Options, len(layout.Order), nil)
	switch {
	case layout.Teams == nil || slices.Equal(layout.Teams, usual):
		return nil, nil
	case !t.game.Info().UnevenTeams:
		return nil, protocol.BadOptions.Englishf("the players of %s cannot choose the size of their teams; leave out teams", t.Game)
	case !slices.Equal(layout.Teams, record.Teams(t.game, t.Options, len(layout.Order), layout.Teams)):
		return nil, protocol.BadOptions.Englishf("teams needs a team for each seat, and may differ from %v only in the seats beyond the fewest that %s allows", usual, t.Game)
	}
	return layout.Teams, nil
}

// reseat takes the room back to waiting, with these seats.
func (t *Table) reseat(seats []Seat) *Event {
	raiseCounts(seats, t.Seats)
	e := t.Whole()
	next := e.Table
	next.Seats = seats
	next.Match = nil
	next.Unlisted = false
	next.Banks, next.Forgiven, next.ClockFrom = nil, nil, 0
	return e
}
