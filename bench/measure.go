package main

import (
	"context"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"github.com/parlor/parlor/internal/bench"
)

// A measure puts a load on a site whose servers have started.
type measure func(context.Context, *site) (figures, error)

const (
	kib = 1 << 10
	mib = 1 << 20
	// thinkTime is how long a room of people is taken to need for a move.
	thinkTime = 3 * time.Second
)

// flatOut has every room move as soon as it may.
func flatOut(rooms int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gather(ctx, s.sized(rooms), 0); err != nil {
			return nil, err
		}
		if _, err := s.play(ctx, bench.FlatOut, s.warm); err != nil {
			return nil, err
		}
		return s.play(ctx, bench.FlatOut, s.duration)
	}
}

// paced makes moves at a fixed rate. It warms up flat out, since Node compiles only code that has run often.
func paced(rooms int, rate float64) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gather(ctx, s.sized(rooms), 0); err != nil {
			return nil, err
		}
		if _, err := s.play(ctx, bench.FlatOut, s.warm*2/3); err != nil {
			return nil, err
		}
		return s.playSteadily(ctx, rate/float64(s.shrink), s.warm/3, s.duration)
	}
}

func watched(spectators int, rate float64) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		if err := s.gather(ctx, 1, s.sized(spectators)); err != nil {
			return nil, err
		}
		if _, err := s.play(ctx, rate, s.warm*2/3); err != nil {
			return nil, err
		}
		return s.play(ctx, rate, s.duration)
	}
}

// seated measures how much memory the server gains from players who sit in a match and do nothing.
func seated(conns int) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		empty, err := s.readAfter(ctx, 500*time.Millisecond)
		if err != nil {
			return nil, err
		}
		if err := s.gather(ctx, s.sized(conns/2), 0); err != nil {
			return nil, err
		}
		full, err := s.readAfter(ctx, s.duration)
		return figures{memoryForConn: (full.memory - empty.memory) / kib / float64(s.driver.Connected())}, err
	}
}

// fullHouse seats as many players as there are descriptors and ports for, and has each room move at a person's pace.
// It lasts long enough for every connection's heartbeat.
func fullHouse(ctx context.Context, s *site) (figures, error) {
	const spareDescriptors, loopbackPorts = 400, 28_000
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return nil, err
	}
	rooms := s.sized((int(min(limit.Cur, loopbackPorts)) - spareDescriptors) / 2)
	if err := s.gather(ctx, rooms, 0); err != nil {
		return nil, err
	}
	f, err := s.playSteadily(ctx, float64(rooms)/thinkTime.Seconds(), s.warm, 5*s.duration)
	if err != nil {
		return nil, err
	}
	f[connections] = float64(s.driver.Connected())
	return f, nil
}

func (s *site) gather(ctx context.Context, rooms, spectators int) error {
	// Colyseus is not to be charged for the connections that reserved its seats.
	defer web.CloseIdleConnections()
	s.driver = bench.NewDriver(s.visit, rooms, spectators)
	return s.driver.Gather(ctx)
}

func (s *site) readAfter(ctx context.Context, pause time.Duration) (reading, error) {
	select {
	case <-time.After(pause):
		return s.read(ctx)
	case <-ctx.Done():
		return reading{}, ctx.Err()
	}
}

// playSteadily spreads the ends of the matches over time before it measures.
func (s *site) playSteadily(ctx context.Context, rate float64, warm, duration time.Duration) (figures, error) {
	if err := s.driver.Stagger(ctx); err != nil {
		return nil, err
	}
	if _, err := s.play(ctx, rate, warm); err != nil {
		return nil, err
	}
	return s.play(ctx, rate, duration)
}

func (s *site) play(ctx context.Context, rate float64, duration time.Duration) (figures, error) {
	return s.measured(ctx, func() (bench.Report, error) { return s.driver.Play(ctx, rate, duration) })
}

// measured gives the figures of one stretch of play, in which any error spoils the run.
func (s *site) measured(ctx context.Context, play func() (bench.Report, error)) (figures, error) {
	runtime.GC() // now, and not in the middle
	before, err := s.read(ctx)
	if err != nil {
		return nil, err
	}
	report, err := play()
	if err != nil {
		return nil, err
	}
	if report.ErrorCount() > 0 {
		return nil, fmt.Errorf("errors in play: %v", report.Errors)
	}
	after, err := s.read(ctx)
	return derive(report, before, after), err
}

func derive(report bench.Report, before, after reading) figures {
	moves := float64(report.Moves)
	f := figures{
		movesPerSecond: report.MovesPerSecond(),
		cpuForMove:     (after.servers - before.servers) * 1e6 / moves,
		coresUsed:      (after.servers - before.servers) * 100 / after.at.Sub(before.at).Seconds(),
		opponentP50:    milliseconds(report.Opponent.P50),
		opponentP99:    milliseconds(report.Opponent.P99),
		memoryInPlay:   after.memory / mib,
		noise:          after.noiseSince(before),
	}
	if report.LastSpectator.P50 > 0 {
		f[lastSpectator] = milliseconds(report.LastSpectator.P50)
	}
	if after.redisCommands > 0 {
		seconds := (after.redis - before.redis) / moves
		f[redisCPU], f[redisPlayers] = seconds*1e6, 2*thinkTime.Seconds()/seconds
		f[redisScripts] = (after.redisScripts - before.redisScripts) / moves
		f[redisCommands] = (after.redisCommands - before.redisCommands) / moves
	}
	return f
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
