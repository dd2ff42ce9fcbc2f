package record

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

// oneWord shows a word, and ends with its only move.
type oneWord struct {
	word, move string
	turn       []int
}

func (w *oneWord) Turn() []int                    { return w.turn }
func (w *oneWord) Moves(int) []string             { return []string{w.move} }
func (w *oneWord) Apply(int, string, *games.Rand) { w.turn = nil }
func (w *oneWord) View(games.Viewer) string       { return w.word }
func (w *oneWord) Results() []games.Result        { return []games.Result{games.Won, games.Lost} }

func TestARecordOfOtherRulesNamesTheLikelyCause(t *testing.T) {
	data := fmt.Appendf(nil, `{"format":1,"game":"word","rules":1,"seats":[{},{}],"salts":["",""],"commit":%q,"seed":"%064d",
		"moves":[{"seat":0,"move":"go"}],"view":"oak","results":["won","lost"],"reason":"played"}`, Seed{}.Commit(), 0)
	for i, rules := range []oneWord{{word: "oak", move: "go"}, {word: "ash", move: "go"}, {word: "oak", move: "on"}} {
		catalog := []*games.Game{games.Define(games.Def[string, string]{
			ID: "word", Title: "Word",
			New: func(games.Setup, *games.Rand) games.State[string, string] {
				return &oneWord{rules.word, rules.move, []int{0}}
			},
			Export: &games.Export[string]{Extension: "txt", MediaType: "text/plain", Write: func(word string, _ games.Story) []byte { return []byte(word) }},
		})}
		_, verifying := Verify(data, catalog)
		_, exporting := Export(data, catalog, Extras{})
		for _, err := range []error{verifying, exporting, Views(data, catalog, func(json.RawMessage) error { return nil })} {
			if changed := i > 0; changed != (err != nil) || changed && !strings.Contains(err.Error(), "with no new Version") {
				t.Errorf("with %v, got %v", rules, err)
			}
		}
	}
}
