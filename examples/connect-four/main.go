// Command connect-four serves a game of its own beside Parlor's.
package main

import (
	"github.com/parlor/parlor/cli"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/hub"
)

func main() {
	list := []*games.Game{connectFour, dice.Game, rps.Game, treasure.Game, blackjack.Game}
	cli.Main(hub.Config{Games: list, Data: "data"})
}
