package clues

import (
	"strconv"
	"strings"
	"unicode"
)

// move is a clue with its count, a guess or a pass.
type move struct {
	Clue  string `json:"clue,omitempty"`
	Count int    `json:"count,omitempty"`
	Guess *int   `json:"guess,omitempty"`
	Pass  bool   `json:"pass,omitempty"`
}

// Moves has every guess, but only one example of a clue.
func (m *match) Moves(int) (moves []move) {
	if m.clue == nil {
		example := "hint"
		for n := 2; m.covered(example) != nil; n++ {
			example = "hint" + strconv.Itoa(n)
		}
		return []move{{Clue: example, Count: 1}, {Pass: true}}
	}
	for place, whose := range m.shown {
		if whose == "" {
			moves = append(moves, move{Guess: &place})
		}
	}
	return append(moves, move{Pass: true})
}

func (m *match) Legal(seat int, mv move) bool { return m.Why(seat, mv) == "" }

func (m *match) Why(_ int, mv move) string {
	hints, guesses := mv.Clue != "" || mv.Count != 0, mv.Guess != nil
	switch {
	case hints && guesses || mv.Pass && (hints || guesses):
		return "a move is a clue, a guess or a pass, and only one of them"
	case mv.Pass:
		return ""
	case m.clue == nil && guesses:
		return "you give the clues, and your team guesses"
	case m.clue == nil:
		return m.whyNotClue(mv.Clue, mv.Count)
	case !guesses:
		return "your team has its clue; guess a word or pass"
	case *mv.Guess < 0 || *mv.Guess >= tableSize:
		return "a guess is the place of a word, from 0 to 24"
	case m.shown[*mv.Guess] != "":
		return "“" + m.words[*mv.Guess].text + "” is already uncovered"
	}
	return ""
}

// clueFlaws has whole sentences, which the page can look up in another language.
var clueFlaws = map[string]string{
	tooLong:  "a clue has at most 24 characters",
	noLetter: "a clue needs a letter or a digit",
	garbled:  "a clue cannot have control characters, or ones that were lost on the way",
}

func (m *match) whyNotClue(typed string, count int) string {
	text := tidy(typed)
	switch {
	case len(typed) > maxBytes:
		return clueFlaws[tooLong]
	case strings.ContainsFunc(text, unicode.IsSpace):
		return "a clue is one word, with no spaces"
	case flaw(text) != "":
		return clueFlaws[flaw(text)]
	case count < 1 || count > maxCount:
		return "a clue's count is from 1 to 9"
	}
	if same := m.covered(text); same != nil {
		return "“" + same.text + "” is still on the table, so it cannot be the clue"
	}
	return ""
}

// covered gives the covered word that a text spells, or nil.
func (m *match) covered(text string) *word {
	spelt := newWord(text)
	for place, w := range m.words {
		if m.shown[place] == "" && w.is(spelt) {
			return w
		}
	}
	return nil
}
