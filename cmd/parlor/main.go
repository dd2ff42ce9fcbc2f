// Command parlor serves turn-based games to browsers. See parlor --help.
package main

import (
	"github.com/parlor/parlor/cli"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/games/poker"
	"github.com/parlor/parlor/games/quiz"
	"github.com/parlor/parlor/games/reversi"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/hub"
)

var catalog = []*games.Game{
	dice.Game, rps.Game, treasure.Game, blackjack.Game, chess.Game, reversi.Game, hearts.Game, poker.Game, clues.Game, quiz.Game,
}

func main() {
	cli.Main(hub.Config{Games: catalog})
}
