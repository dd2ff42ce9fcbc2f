// Uci-bot lets any UCI engine play chess from a server's queue, match after match:
//
//	go run ./examples/uci-bot -option "Skill Level=5" /usr/games/stockfish
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/protocol"
)

// view is the part of chess's view that an engine needs. A move is UCI text already.
type view struct {
	Moves []string `json:"moves"`
}

type state = protocol.State[view, string]

var (
	url       = flag.String("url", "http://localhost:8080", "the server")
	name      = flag.String("name", "", "the player's name (default the engine's own)")
	tokenFile = flag.String("token-file", "", "keep the player's token in this `file`, so that its rating outlasts a run")
	bank      = flag.Int("bank", 0, "`seconds` for each side, as in one of the game's clocks (default its first)")
	increment = flag.Int("increment", 0, "`seconds` that each move adds")
	moveTime  = flag.Duration("move-time", 0, "think this long about each move (default as the engine sees fit)")
	matches   = flag.Int("matches", 0, "stop after this many (default never)")
)

func main() {
	options := map[string]string{}
	flag.Func("option", "set one of the engine's, as `NAME=VALUE`; may be repeated", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("write it as NAME=VALUE")
		}
		options[strings.TrimSpace(name)] = strings.TrimSpace(value)
		return nil
	})
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("name the engine's program after the flags, such as /usr/games/stockfish; -help lists the flags")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if err := run(ctx, flag.Args(), options); err != nil && ctx.Err() == nil {
		log.Fatal(err)
	}
	stop()
}

func run(ctx context.Context, command []string, options map[string]string) error {
	engine, err := startEngine(ctx, command, options)
	if err != nil {
		return err
	}
	defer engine.stop()
	bot, err := connect(ctx, engine.name)
	if err != nil {
		return err
	}
	defer bot.Close()
	defer leave(bot)
	for played := 0; *matches == 0 || played < *matches; {
		err := playOne(ctx, bot, engine)
		if refusal, is := errors.AsType[*protocol.Error](err); is && refusal.Code == "not_in_room" {
			log.Print(refusal.Message)
			continue
		} else if err != nil {
			return err
		}
		played++
	}
	return nil
}

func connect(ctx context.Context, engineName string) (*client.Client[view, string], error) {
	token, err := os.ReadFile(*tokenFile)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	if *name == "" {
		*name = fmt.Sprintf("%.24s", engineName)
	}
	bot, err := client.Dial[view, string](ctx, client.Config{
		URL: *url, Name: *name, Token: string(token), OnRetry: func(err error) { log.Print("reconnecting: ", err) },
	})
	if err != nil || *tokenFile == "" {
		return bot, err
	}
	return bot, os.WriteFile(*tokenFile, []byte(bot.Welcome().Token+"\n"), 0o600)
}

func playOne(ctx context.Context, bot *client.Client[view, string], engine *engine) error {
	if err := engine.newGame(); err != nil {
		return err
	}
	if _, err := bot.Send(ctx, protocol.Request{Type: "queue", Game: "chess", Bank: *bank, Increment: *increment, Replace: true}); err != nil {
		return err
	}
	log.Print("waiting for an opponent")
	end, err := bot.Play(ctx, func(s *state) (string, error) { return engine.bestMove(s.View.Moves, limits(s)) })
	if err != nil {
		return err
	}
	log.Printf("%s against %q: match %s", end.Results[end.You.Seat], end.Played[1-end.You.Seat].Name, end.Match)
	_, err = bot.Send(ctx, protocol.Request{Type: "leave"}) // or the opponent would wait for a rematch
	return err
}

// limits gives the words of UCI's go command. Seat 0 is White.
func limits(s *state) string {
	if *moveTime > 0 {
		return fmt.Sprint("movetime ", max(1, moveTime.Milliseconds()))
	}
	const networkMS = 500
	white, black := max(1, s.BanksMS[0]-networkMS), max(1, s.BanksMS[1]-networkMS)
	return fmt.Sprintf("wtime %d btime %d winc %d binc %[3]d", white, black, s.Increment*1000)
}

// leave resigns a running match, so that nobody waits for the clock of a bot that has gone.
func leave(bot *client.Client[view, string]) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_, _ = bot.Send(ctx, protocol.Request{Type: "leave"})
}
