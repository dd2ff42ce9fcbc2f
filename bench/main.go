// Command bench measures Parlor beside Colyseus, boardgame.io and a bare Go server, and as it grows. It starts every
// server itself, on loopback, and prints a Markdown table. Run it from its own directory, on Linux.
// docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"syscall"
	"time"
)

const publishedChart = "../docs/performance.svg"

type settings struct {
	loads, parlor, chart string
	only                 *regexp.Regexp
	rounds, shrink, duel int
	warm, duration, move time.Duration
}

func main() {
	log.SetFlags(0)
	// The load shares its cores with the servers, so it spends memory to save CPU.
	debug.SetGCPercent(400)
	s := settings{only: regexp.MustCompile("")}
	flag.StringVar(&s.loads, "loads", "closed,redis,open,idle,fanout", "which to run; there are also page, restart, lobby, readers, stop, chess, growth, stored, nodes and capacity")
	flag.IntVar(&s.rounds, "rounds", 5, "runs of each load on each server")
	flag.DurationVar(&s.warm, "warm", 3*time.Second, "play before measuring, which Node's compiler needs")
	flag.DurationVar(&s.duration, "duration", 4*time.Second, "time measured in each run")
	flag.IntVar(&s.shrink, "shrink", 1, "divide the size of each load by this, for a quick check")
	flag.TextVar(s.only, "only", s.only, "run only the servers whose names match this `regexp`")
	flag.StringVar(&s.parlor, "parlor", "", "measure this `binary` instead of building one")
	flag.StringVar(&s.chart, "chart", "", "write an SVG chart to this `file`; with no flags at all, "+publishedChart)
	flag.IntVar(&s.duel, "duel", 0, "in place of the loads, play this many `matches` of Connect Four against boardgame.io's MCTSBot")
	flag.DurationVar(&s.move, "move", time.Second, "each side's processor time for a move in a duel")
	flag.Parse()
	if flag.NFlag() == 0 {
		s.chart = publishedChart
	}
	if err := run(s); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(s settings) error {
	if flag.NArg() > 0 || s.rounds < 1 || s.shrink < 1 || s.warm <= 0 || s.duration <= 0 || s.duel < 0 || s.move <= 0 {
		return errors.New("it takes only flags, and their numbers must be above 0; -h lists them")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := openLab(s)
	if err != nil {
		return err
	}
	defer l.close()
	if s.duel > 0 {
		return l.runDuel(ctx)
	}
	loads, err := choose(s.loads)
	if err != nil {
		return err
	}
	outcomes, err := l.runAll(ctx, loads)
	if len(outcomes) > 0 { // Loads that finished are worth printing even if a later one failed.
		fmt.Print(table(outcomes), "\n", s.conditions(outcomes))
	}
	if err != nil || s.chart == "" {
		return err
	}
	return os.WriteFile(s.chart, []byte(chart(outcomes)), 0o644)
}
