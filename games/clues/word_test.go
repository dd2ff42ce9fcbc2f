package clues

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// everyScript has 25 words, so all are on the table.
const everyScript = `ocean
café
Straße
ışık
İzmir
θάλασσα
ΉΛΙΟΣ
ΦΕΓΓΑΡΙ
море
ガラス
海
바다
بحر
समुद्र
ทะเล
ice cream
hint
hint2
kir
a
b
c
d
e
f`

func TestAClueIsNoCoveredWordHoweverItIsTyped(t *testing.T) {
	s := begin(t, must(Define("mixed", "Mixed", everyScript)), 4)
	for word, typings := range map[string][]string{
		"ocean":     {"ocean", "OCEAN", " Ocean\n", "ｏｃｅａｎ", "ocean!", "“ocean”", "oce\u200ban", "oce\u00adan", "ocean\ufe0f", "\u200focean", "ocean\u3164"},
		"café":      {"CAFÉ", "cafe\u0301", "CAFE\u0301"},
		"Straße":    {"STRASSE", "strasse", "STRAẞE"},
		"ışık":      {"IŞIK", "Işık"},
		"İzmir":     {"izmir", "İZMİR"},
		"θάλασσα":   {"ΘΆΛΑΣΣΑ", "ΘΑΛΑΣΣΑ"},
		"ΉΛΙΟΣ":     {"ήλιος"},
		"ΦΕΓΓΑΡΙ":   {"φεγγάρι"},
		"море":      {"МОРЕ"},
		"ガラス":       {"ｶﾞﾗｽ", "カ\u3099ラス"},
		"海":         {"\u3000海\u3000"},
		"바다":        {"\u1107\u1161\u1103\u1161"},
		"ice cream": {"icecream", "Ice-Cream"},
	} {
		for _, typed := range typings {
			same(t, typed, s.play(0, move{Clue: typed, Count: 1}), "“"+word+"” is still on the table, so it cannot be the clue")
		}
	}
}

func TestCluesThatAreTaken(t *testing.T) {
	game := must(Define("mixed", "Mixed", everyScript))
	for typed, shown := range map[string]string{
		"oceans": "oceans", "cafe": "cafe", "kır": "kır", "カラス": "カラス", "x": "x", "1984": "1984",
		"o’clock": "o’clock", "well-known": "well-known", "می\u200cخواهم": "می\u200cخواهم",
		"\u00a0 Wave\t": "Wave", "\u200eגל\u200e": "גל",
		strings.Repeat("e\u0301", 24): strings.Repeat("é", 24),
		strings.Repeat("กี่", 24):     strings.Repeat("กี่", 24),
		strings.Repeat("𠮷", 24):       strings.Repeat("𠮷", 24),
	} {
		s := begin(t, game, 4)
		s.must(s.play(0, move{Clue: typed, Count: 9}))
		same(t, typed, *s.view(2).Clue, "{"+shown+" 9}")
	}
}

func TestCluesThatAreNoWord(t *testing.T) {
	s := begin(t, Game, 4)
	for why, typings := range map[string][]string{
		"is one word, with no spaces":                                       {"deep sea", "deep\u00a0sea", "深\u3000海", "deep\nsea"},
		"needs a letter or a digit":                                         {"", "  ", "\u200b", "\u3164", "?!", "\u0301", "🌊"},
		"has at most 24 characters":                                         {strings.Repeat("a", 25), strings.Repeat("海", 25), "z" + strings.Repeat("\u0301", 300)},
		"cannot have control characters, or ones that were lost on the way": {"a\x00b", "a\u202eb", "a\xffb"},
	} {
		for _, typed := range typings {
			same(t, fmt.Sprintf("%.30q", typed), s.play(0, move{Clue: typed, Count: 1}), "a clue "+why)
		}
	}
}

func TestAnUncoveredWordMayBeTheClue(t *testing.T) {
	s := begin(t, Game, 4)
	s.hint(0, 1)
	place := s.covered(0, nobody)[0]
	s.guess(2, nobody, 1)
	s.must(s.play(1, move{Clue: s.view(1).Words[place], Count: 1}))
}

func TestTheExampleOfAClueIsNotOnTheTable(t *testing.T) {
	s := begin(t, must(Define("mixed", "Mixed", everyScript)), 4)
	moves, err := s.Moves(0)
	s.must(err)
	same(t, "the moves", string(moves), `[{"clue":"hint3","count":1},{"pass":true}]`)
	s.must(s.Play(0, json.RawMessage(`{"clue":"hint3","count":1}`)))
}
