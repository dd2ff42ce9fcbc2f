package blackjack

import "github.com/parlor/parlor/games"

type view struct {
	Hands  []handView `json:"hands"`
	Dealer handView   `json:"dealer"`
}

// handView has nil for whatever is hidden.
type handView struct {
	Cards []*cardView `json:"cards"`
	Total *int        `json:"total"`
}

type cardView struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

func (m *match) View(viewer games.Viewer) view {
	v := view{Dealer: m.show(m.dealer)}
	for _, p := range m.players {
		v.Hands = append(v.Hands, m.show(p.hand))
	}
	if !viewer.Over {
		v.Dealer.Total, v.Dealer.Cards[1] = nil, nil
		if !m.casino {
			v.Dealer.Cards[0] = nil
		}
	}
	return v
}

func (m *match) show(h hand) handView {
	shown := handView{Total: new(m.total(h))}
	for _, c := range h {
		shown.Cards = append(shown.Cards, &cardView{c.name(), c.value()})
	}
	return shown
}

func (m *match) Hidden(viewer games.Viewer) []any {
	switch {
	case viewer.Over:
		return nil
	case m.casino:
		return []any{&m.deck, &m.dealer[1]}
	}
	return []any{&m.deck, &m.dealer[0], &m.dealer[1]}
}
