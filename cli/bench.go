package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/bench"
)

// maxBenchConns is far more than one machine can open to one port, and keeps a slip of the finger from filling memory.
const maxBenchConns = 1_000_000

type benchCommand struct {
	URL        text `placeholder:"URL" help:"the address of your server, such as http://localhost:8080 (required)"`
	Rooms      int  `default:"20" placeholder:"N" help:"play dice in N rooms, each with two players"`
	Spectators int  `placeholder:"N" help:"N spectators in each room"`
	// PARLOR_RATE is the server's limit on messages.
	Rate     float64       `default:"100" variable:"PARLOR_BENCH_RATE" placeholder:"N" help:"N moves a second in all rooms together; 0 is as fast as the server answers"`
	Duration time.Duration `default:"10s" placeholder:"TIME" help:"play for this long"`
	JSON     toggle        `help:"print the result as JSON"`
}

// Run sends progress to stderr, so that stdout holds only the result.
func (f benchCommand) Run(in *invocation) error {
	ctx, stdout, stderr := in.ctx, in.stdout, in.stderr
	if err := f.check(); err != nil {
		return fmt.Errorf("%w; %w", err, errUsage)
	}
	enter, err := bench.Parlor(string(f.URL))
	if err != nil {
		return fmt.Errorf("--url: %w; %w", err, errUsage)
	}
	driver := bench.NewDriver(enter, f.Rooms, f.Spectators)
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
	return errors.Join(err, f.result(report).print(stdout, bool(f.JSON)))
}

func (f benchCommand) conns() int { return f.Rooms * (2 + f.Spectators) }

func (f benchCommand) check() error {
	switch {
	case f.URL == "":
		return errors.New("bench needs the address of your server, such as --url http://localhost:8080")
	case f.Rooms < 1:
		return errors.New("--rooms must be 1 or more")
	case f.Spectators < 0:
		return errors.New("--spectators must be 0 or more")
	case max(f.Rooms, f.Spectators) > maxBenchConns || f.conns() > maxBenchConns:
		return fmt.Errorf("that is over %d connections; lower --rooms, or --spectators, which is for each room", maxBenchConns)
	case f.Rate < 0 || f.Rate > 1e6 || math.IsNaN(f.Rate):
		return errors.New("--rate must be from 0 to 1000000 moves a second")
	case f.Duration <= 0:
		return errors.New("--duration must be more than 0, such as 30s")
	}
	return nil
}

func (f benchCommand) gather(ctx context.Context, driver *bench.Driver, progress io.Writer) error {
	defer everySecond(func() { fmt.Fprintf(progress, "%d of %d connected\n", driver.Connected(), f.conns()) })()
	if err := driver.Gather(ctx); err != nil {
		return err
	}
	return driver.Stagger(ctx)
}

func (f benchCommand) play(ctx context.Context, driver *bench.Driver, progress io.Writer) (bench.Report, error) {
	fmt.Fprintf(progress, "%d connected; playing for %v\n", driver.Connected(), f.Duration)
	var before bench.Report
	defer everySecond(func() {
		now := driver.Report()
		lately := bench.Report{Moves: now.Moves - before.Moves, Elapsed: now.Elapsed - before.Elapsed}
		fmt.Fprintf(progress, "%5v %7.0f moves/s   so far: p50 %.2f ms, p99 %.2f ms, %d errors\n", now.Elapsed.Round(time.Second),
			lately.MovesPerSecond(), milliseconds(now.Opponent.P50), milliseconds(now.Opponent.P99), now.ErrorCount())
		before = now
	})()
	return driver.Play(ctx, f.Rate, f.Duration)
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
