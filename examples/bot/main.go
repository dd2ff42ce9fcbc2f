// Bot plays one quick match of any game with random moves: go run ./examples/bot -game dice
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/protocol"
)

func main() {
	url, game := flag.String("url", "http://localhost:8080", "the server"), flag.String("game", "dice", "what to play")
	flag.Parse()
	ctx := context.Background()
	bot, err := client.Dial[any, any](ctx, client.Config{URL: *url, Name: "Robot"}) // or one game's view and move
	if err != nil {
		log.Fatal(err)
	}
	if _, err := bot.Send(ctx, protocol.Request{Type: "queue", Game: *game}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("waiting for a game of", *game)
	end, err := bot.Play(ctx, func(s *protocol.State[any, any]) (any, error) {
		return s.You.Moves[rand.N(len(s.You.Moves))], nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: match %s\n", end.Results[end.You.Seat], end.Match)
}
