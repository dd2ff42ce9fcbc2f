package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/bench"
)

// maxBenchConns is far more than one machine can open to one port, and keeps a slip of the finger from filling memory.
const maxBenchConns = 1_000_000

type benchFlags struct {
	url               string
	rooms, spectators int
	rate              float64
	duration          time.Duration
	json              bool
}

// runBench loads a running server. Progress goes to stderr, so that stdout holds only the result.
func runBench(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var f benchFlags
	fs := flag.NewFlagSet("bench", flag.ContinueOnError)
	fs.StringVar(&f.url, "url", "", "the `URL` of your server, such as http://localhost:8080 (required)")
	fs.IntVar(&f.rooms, "rooms", 20, "play dice in `N` rooms, each with two players")
	fs.IntVar(&f.spectators, "spectators", 0, "`N` spectators in each room")
	fs.Float64Var(&f.rate, "rate", 100, "`N` moves a second in all rooms together; 0 is as fast as the server answers; its variable is "+benchRate)
	fs.DurationVar(&f.duration, "duration", 10*time.Second, "play for this `TIME`")
	fs.BoolVar(&f.json, "json", false, "print the result as JSON")
	if err := parseFlags(fs, args, stdout); err != nil {
		return err
	}
	if err := f.check(); err != nil {
		return fmt.Errorf("%w; %w", err, errUsage)
	}
	enter, err := bench.Parlor(f.url)
	if err != nil {
		return fmt.Errorf("--url: %w; %w", err, errUsage)
	}
	driver := bench.NewDriver(enter, f.rooms, f.spectators)
	defer driver.Close()
	if err := f.gather(ctx, driver, stderr); ctx.Err() != nil {
		return errors.New("interrupted before play began")
	} else if err != nil {
		return err
	}
	report, err := f.play(ctx, driver, stderr)
	if ctx.Err() != nil {
		err = nil // An interrupted run is a shorter one.
	}
	if _, limited := errors.AsType[*bench.LimitError](err); limited {
		return err
	}
	return errors.Join(err, f.result(report).print(stdout, f.json))
}

func (f benchFlags) conns() int { return f.rooms * (2 + f.spectators) }

func (f benchFlags) check() error {
	switch {
	case f.url == "":
		return errors.New("bench needs the address of your server, such as --url http://localhost:8080")
	case f.rooms < 1:
		return errors.New("--rooms must be 1 or more")
	case f.spectators < 0:
		return errors.New("--spectators must be 0 or more")
	case max(f.rooms, f.spectators) > maxBenchConns || f.conns() > maxBenchConns:
		return fmt.Errorf("that is over %d connections; lower --rooms, or --spectators, which is for each room", maxBenchConns)
	case f.rate < 0 || f.rate > 1e6 || math.IsNaN(f.rate):
		return errors.New("--rate must be from 0 to 1000000 moves a second")
	case f.duration <= 0:
		return errors.New("--duration must be more than 0, such as 30s")
	}
	return nil
}

func (f benchFlags) gather(ctx context.Context, driver *bench.Driver, progress io.Writer) error {
	defer everySecond(func() { fmt.Fprintf(progress, "%d of %d connected\n", driver.Connected(), f.conns()) })()
	if err := driver.Gather(ctx); err != nil {
		return err
	}
	return driver.Stagger(ctx)
}

func (f benchFlags) play(ctx context.Context, driver *bench.Driver, progress io.Writer) (bench.Report, error) {
	fmt.Fprintf(progress, "%d connected; playing for %v\n", driver.Connected(), f.duration)
	var before bench.Report
	defer everySecond(func() {
		now := driver.Report()
		lately := bench.Report{Moves: now.Moves - before.Moves, Elapsed: now.Elapsed - before.Elapsed}
		fmt.Fprintf(progress, "%5v %7.0f moves/s   so far: p50 %.2f ms, p99 %.2f ms, %d errors\n", now.Elapsed.Round(time.Second),
			lately.MovesPerSecond(), milliseconds(now.Opponent.P50), milliseconds(now.Opponent.P99), now.ErrorCount())
		before = now
	})()
	return driver.Play(ctx, f.rate, f.duration)
}

// everySecond calls do until stop has returned.
func everySecond(do func()) (stop func()) {
	done := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-tick:
				do()
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		ticking.Wait()
	}
}
