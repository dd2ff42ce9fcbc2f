package poker

import "github.com/parlor/parlor/games"

// purse goes with a player from hand to hand.
type purse struct {
	Chips  int `json:"chips"`
	BuyIns int `json:"buy_ins"`
}

// lastHand stays with the table.
type lastHand struct {
	Number   int `json:"number"`
	BigBlind int `json:"big_blind"`
}

// purseOf buys in for a player who is new, or has no chips left.
func purseOf(setup games.Setup, seat int) (own purse) {
	setup.Carried.ReadSeat(seat, &own)
	if own.Chips <= 0 {
		return purse{Chips: setup.Options["chips"].(int), BuyIns: own.BuyIns + 1}
	}
	return own
}

// placeButton moves the big blind on by one player, and the button follows it. So nobody
// misses the big blind, or pays it twice running, when others come and go. The first button is the first player's.
func (m *match) placeButton(carried games.Carried) {
	seats := m.players.live()
	lead := min(2, len(seats)-1) // of the big blind over the button
	var last lastHand
	m.bigBlind = seats[lead]
	if carried.ReadTable(&last) {
		m.bigBlind = m.players.after(last.BigBlind)[0]
	}
	m.button = m.players.after(m.bigBlind)[len(seats)-1-lead]
	m.number = last.Number + 1
}

// finalStack is what a player has once the match is over. A hand that was cut short is void.
func (m *match) finalStack(p *player) int {
	if m.stage != settled {
		return p.brought.Chips
	}
	return p.stack
}

func (m *match) Carry() games.Carry {
	return games.Carry{
		Table: lastHand{Number: m.number, BigBlind: m.bigBlind},
		Seats: each(m.players, func(p *player) any { return purse{Chips: m.finalStack(p), BuyIns: p.brought.BuyIns} }),
	}
}
