// Command connect-four serves a game of its own beside Parlor's.
package main

import (
	"flag"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/hub"
)

func main() {
	addr := flag.String("addr", "localhost:8080", "the address to listen on")
	data := flag.String("data", "data", "the directory for matches")
	flag.Parse()

	list := []*games.Game{connectFour, dice.Game, rps.Game, treasure.Game, blackjack.Game}
	parlor, err := hub.Open(hub.Config{Games: list, Data: *data})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("play at http://%s", listener.Addr())
	server := http.Server{Handler: parlor, ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}
