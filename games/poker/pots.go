package poker

import "slices"

// pot is the main pot, or a side pot.
type pot struct {
	Chips int `json:"chips"`
	// Seats lists those who can win it.
	Seats []int `json:"seats"`
	// Winners is empty until the hand is settled.
	Winners []share `json:"winners"`
}

type share struct {
	Seat  int `json:"seat"`
	Chips int `json:"chips"`
}

// pots parts the chips that have been collected, the main pot first. Whoever is all in can win from each player only what they paid themselves.
func (m *match) pots() []pot {
	paid := each(m.players, func(p *player) int { return p.paid })
	pots, floor := []pot{}, 0
	for _, level := range slices.Sorted(slices.Values(paid)) {
		if level == floor {
			continue
		}
		seats := m.claimants(level)
		if len(pots) == 0 || !slices.Equal(pots[len(pots)-1].Seats, seats) {
			pots = append(pots, pot{Seats: seats, Winners: []share{}})
		}
		for _, chips := range paid {
			pots[len(pots)-1].Chips += max(0, min(chips, level)-floor)
		}
		floor = level
	}
	return pots
}

// claimants lists the live seats, less those that are all in for under this much. If that leaves
// nobody, the last to fold of those who paid it had already won that part.
func (m *match) claimants(level int) []int {
	short := func(seat int) bool { return m.players[seat].paid < level }
	capped := func(seat int) bool { return short(seat) && m.players[seat].allIn() }
	if seats := slices.DeleteFunc(m.players.live(), capped); len(seats) > 0 {
		return seats
	}
	folded := slices.DeleteFunc(slices.Clone(m.folds), short)
	return folded[len(folded)-1:]
}

// showDown turns hands face up, from the last raiser of the round or else from the button's left.
// A hand that is already beaten is mucked, unless someone is all in.
func (m *match) showDown() {
	order := m.players.after(m.button)
	if m.round.raiser != nobody {
		order = m.players.after(m.round.raiser - 1)
	}
	allShow := m.players.bettors() < len(order)
	var best strength
	for _, seat := range order {
		p := &m.players[seat]
		if own := m.strengthOf(p.hand); allShow || own >= best {
			p.shown, best = slices.Clone(p.hand), own
		} else {
			p.did = muck
		}
	}
}

func (m *match) strengthOf(hand []card) strength {
	return (setOf(hand...) | setOf(m.board...)).strength()
}

// settle pays out each pot. Odd chips go one each to its winners, from the button's left.
func (m *match) settle() {
	m.stage, m.awards = settled, m.pots()
	for i := range m.awards {
		award := &m.awards[i]
		winners := m.bestAmong(award.Seats)
		for place, seat := range winners {
			chips := award.Chips / len(winners)
			if place < award.Chips%len(winners) {
				chips++
			}
			award.Winners = append(award.Winners, share{seat, chips})
			m.players[seat].stack += chips
			m.players[seat].won += chips
		}
	}
	for seat := range m.players {
		m.players[seat].paid = 0
	}
}

// bestAmong lists those of the seats that have shown the best hand, from the button's left.
func (m *match) bestAmong(seats []int) (winners []int) {
	if len(seats) == 1 {
		return seats
	}
	var best strength
	for _, seat := range m.players.after(m.button) {
		shown := m.players[seat].shown
		if shown == nil || !slices.Contains(seats, seat) {
			continue
		}
		switch own := m.strengthOf(shown); {
		case own > best:
			winners, best = []int{seat}, own
		case own == best:
			winners = append(winners, seat)
		}
	}
	return winners
}
