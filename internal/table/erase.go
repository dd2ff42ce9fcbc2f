package table

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/record"
)

// Named lists the people whom the table names: those in its seats and its last match, the host, whoever was challenged, speakers of stored chat,
// and those for whom it keeps what they had.
func (t *Table) Named() (players []string) {
	name := func(p Player) {
		if p.ID != "" && !p.Bot && !p.Deleted && !slices.Contains(players, p.ID) {
			players = append(players, p.ID)
		}
	}
	name(Player{ID: t.Host})
	if t.Challenge != nil {
		name(t.Challenge.To)
	}
	for _, seat := range t.Seats {
		if !seat.free() {
			name(*seat.Player)
		}
	}
	if t.Match != nil {
		for _, player := range t.Match.Seats {
			name(player)
		}
	}
	for _, line := range t.Lines {
		name(Player{ID: line.From})
	}
	for _, k := range t.Kept {
		name(Player{ID: k.Player})
	}
	return players
}

// Erase gives the whole table without a player, or nil if it has nothing of theirs from up to this time.
// Nobody takes their seat, until [Table.FreeErased]. A bar stays, and so does a seat that is reserved for them.
func (t *Table) Erase(player string, at int64) *Event {
	e := t.Whole()
	next := e.Table
	next.Lines = t.Lines.Without(player, at)
	erased := next.eraseKept(player, at) || len(next.Lines) < len(t.Lines)
	if t.Challenge.involves(player) && t.Challenge.Since <= at {
		next.endChallengeOf(player)
		erased = true
	}
	if seat := t.SeatOf(player); seat >= 0 && t.Seats[seat].Since <= at {
		nobody := record.Nobody(seat)
		next.Seats, erased = slices.Clone(t.Seats), true
		next.Seats[seat].Player, next.Seats[seat].Carried = &nobody, nil
		next.endChallengeOf(player)
		if t.IsHost(player) {
			next.Host = nobody.ID
		}
	}
	if t.Match != nil && record.Began(t.Match.Match) <= at {
		if seat := slices.IndexFunc(t.Match.Seats, func(p Player) bool { return p.ID == player && !p.Bot }); seat >= 0 {
			next.Match, erased = new(*t.Match), true
			next.Match.Seats = slices.Clone(t.Match.Seats)
			next.Match.Seats[seat] = record.Nobody(seat)
			next.Paired = slices.Clone(t.Paired)
			for i, paired := range t.Paired {
				if paired == record.Nobody(seat).ID { // from an earlier match, and it would now pass for this player
					next.Paired[i] = ""
				}
			}
			if paired := slices.Index(t.Paired, player); paired >= 0 { // so that the match still counts for the others
				next.Paired[paired] = record.Nobody(seat).ID
			}
		}
	}
	if !erased {
		return nil
	}
	return e
}

// dateSeats gives a time to the people who were stored without one.
func (t *Table) dateSeats(at int64) {
	for i := range t.Seats {
		if s := &t.Seats[i]; s.person() {
			s.Since = cmp.Or(s.Since, at)
		}
	}
}

// FreeErased gives the event that frees the seat of a player who has been erased, or nil.
func (t *Table) FreeErased() *Event {
	for i, seat := range t.Seats {
		if !seat.free() && seat.Player.Deleted {
			return t.freeSeat(i)
		}
	}
	return nil
}
