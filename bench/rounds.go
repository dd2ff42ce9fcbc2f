package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"
)

// An outcome is what a load measured: for the name of each trial, the figures of each round.
type outcome struct {
	load
	runs map[string][]figures
}

// values gives a figure for each round, or nothing if the trial was left out.
func (o outcome) values(trial string, f figure) (values []float64) {
	for _, run := range o.runs[trial] {
		if value, measured := run[f]; measured {
			values = append(values, value)
		}
	}
	return values
}

func (l *lab) runAll(ctx context.Context, loads []load) (finished []outcome, err error) {
	for _, load := range loads {
		o, err := l.runRounds(ctx, load)
		if err != nil {
			return finished, err
		}
		finished = append(finished, o)
	}
	return finished, nil
}

// runRounds runs every trial once in each round, forwards and backwards by turns, so that a machine that speeds up or
// slows down favours none of them.
func (l *lab) runRounds(ctx context.Context, load load) (outcome, error) {
	o := outcome{load, map[string][]figures{}}
	trials := slices.DeleteFunc(slices.Clone(load.trials), func(t trial) bool { return !l.only.MatchString(t.name) })
	for round := 1; round <= l.rounds; round++ {
		for _, t := range trials {
			began := time.Now()
			f, err := l.runTrial(ctx, t)
			if err != nil {
				return o, fmt.Errorf("%s, %s: %w", load.name, t.name, err)
			}
			log.Printf("%s %d/%d, %s (%.0f s): %v", load.name, round, l.rounds, t.name, time.Since(began).Seconds(), f)
			o.runs[t.name] = append(o.runs[t.name], f)
		}
		slices.Reverse(trials)
	}
	return o, nil
}

func (l *lab) runTrial(ctx context.Context, t trial) (f figures, err error) {
	s, err := l.openSite()
	if err != nil {
		return nil, err
	}
	defer s.close()
	defer func() {
		if output := s.lastOutput(); err != nil && ctx.Err() == nil && len(output) > 0 {
			err = fmt.Errorf("%w\nThe servers' last output:\n%s", err, output)
		}
	}()
	for _, start := range t.steps {
		if err := start(ctx, s); err != nil {
			return nil, err
		}
	}
	return t.measure(ctx, s)
}
