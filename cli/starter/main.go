// Command my-game serves My Game to browsers. See my-game --help.
package main

import (
	"github.com/parlor/parlor/cli"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
)

func main() {
	cli.Main(hub.Config{Games: []*games.Game{game}, Data: "data"})
}
