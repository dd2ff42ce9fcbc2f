//go:build duel

// This file takes the place of examples/connect-four/main.go: see ../duel.go. It answers each line of JSON with a move at level 3.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/parlor/parlor/games"
)

type question struct {
	Played       []int `json:"played"`
	Microseconds int   `json:"microseconds"`
}

type answer struct {
	Column       int   `json:"column"`
	Microseconds int64 `json:"microseconds"`
	Playouts     int   `json:"playouts"`
}

func main() {
	runtime.GOMAXPROCS(1)
	in, out, rng := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout), &games.Rand{}
	for {
		var q question
		if in.Decode(&q) != nil {
			return
		}
		if err := out.Encode(think(q, rng)); err != nil {
			log.Fatal(err)
		}
	}
}

// think stops by processor time, the collector's included, so that a busy machine favours neither side.
func think(q question, rng *games.Rand) (a answer) {
	m := &match{}
	for i, column := range q.Played {
		m.Apply(i%2, column, nil)
	}
	seat := len(q.Played) % 2
	turn := games.Turn[int, view]{View: m.View(games.Viewer{Seat: seat}), Moves: m.Moves(seat), Seat: seat, Level: 3, Budget: time.Hour}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	began := processorTime()
	a.Column = games.Search(ctx, turn, func(v view, seat int, rng *games.Rand) games.State[int, view] {
		if a.Playouts++; a.Playouts%8 == 0 && processorTime()-began >= time.Duration(q.Microseconds)*time.Microsecond {
			stop()
		}
		return imagine(v, seat, rng)
	}, rng)
	a.Microseconds = (processorTime() - began).Microseconds()
	return a
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
