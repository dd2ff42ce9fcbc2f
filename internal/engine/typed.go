package engine

import "github.com/parlor/parlor/games"

const maxTyped, maxTypedLength = 20, 500

// Typed gives the last texts that a [games.Quoter] has from a seat, each cut to the length of a line of chat.
func (m *Match) Typed(seat int) (texts []string) {
	quoter, ok := m.rules.State().(games.Quoter)
	if !ok {
		return nil
	}
	all := quoter.Typed(seat)
	for _, text := range all[max(0, len(all)-maxTyped):] {
		characters := []rune(text)
		texts = append(texts, string(characters[:min(len(characters), maxTypedLength)]))
	}
	return texts
}
