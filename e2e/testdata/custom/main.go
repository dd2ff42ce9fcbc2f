// Command custom is a server that differs from parlor as a user's own might, in ways that no flag gives.
package main

import (
	"net/http"
	"os"

	"github.com/parlor/parlor/cli"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
)

func main() {
	cfg := hub.Config{Games: []*games.Game{dice.Game, fragile}}
	if os.Getenv("TEST_IDENTIFY") != "" {
		cfg.Identify = memberByCookie
	}
	cli.Main(cfg)
}

// memberByCookie gives a person who is as like the computer as can be.
func memberByCookie(r *http.Request) (hub.Player, error) {
	_, err := r.Cookie("member")
	return hub.Player{ID: "botha", Name: "Computer"}, err
}

var fragile = games.Define(games.Def[string, int]{
	ID: "fragile", Title: "Fragile", New: func(games.Setup, *games.Rand) games.State[string, int] { return &match{} },
})

type match struct{ moves int }

func (m *match) Turn() []int           { return []int{m.moves % 2} }
func (m *match) Moves(int) []string    { return []string{"pass", "break"} }
func (m *match) View(games.Viewer) int { return m.moves }
func (*match) Results() []games.Result { return nil }

func (m *match) Apply(_ int, move string, _ *games.Rand) {
	if move == "break" {
		panic("<b>broken</b>")
	}
	m.moves++
}
