package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// noisy is the noise, in per cent of one core, above which a run says little.
const noisy = 10

func table(outcomes []outcome) string {
	lines := []string{
		"| load | figure | measured | against | ratio (range) | |",
		"|---|---|---|---|---|---|",
	}
	for _, o := range outcomes {
		for _, r := range o.rows {
			if cells := o.cells(r); cells != nil {
				lines = append(lines, fmt.Sprintf("| `%s` | %s | %s |", o.name, r.figure.name, strings.Join(cells, " | ")))
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// cells gives nothing for a row that needs a trial that was left out.
func (o outcome) cells(r row) []string {
	subject := o.trials[0].name
	ours, theirs := o.values(subject, r.figure), o.values(r.against, r.figure)
	if ours == nil || theirs == nil && r.against != "" {
		return nil
	}
	measured := subject + ": " + r.figure.format(median(ours))
	if r.against == "" {
		return []string{measured, "", "", ""}
	}
	ratios := make([]float64, len(ours))
	for round := range ratios {
		ratios[round] = ours[round] / theirs[round]
	}
	low, ratio, high := slices.Min(ratios), median(ratios), slices.Max(ratios)
	return []string{
		measured,
		r.against + ": " + r.figure.format(median(theirs)),
		fmt.Sprintf("**%s×** (%s to %s)", rounded(ratio), rounded(low), rounded(high)),
		r.standing(low, high),
	}
}

// standing claims a side only if every round agrees.
func (r row) standing(low, high float64) string {
	switch {
	case low <= 1 && high >= 1:
		return "level"
	case low > 1 == r.figure.moreIsBetter:
		return "better"
	default:
		return "worse"
	}
}

// conditions says what a reader needs to know to judge the table.
func (s settings) conditions(outcomes []outcome) string {
	text := fmt.Sprintf("Medians of %d rounds on %d cores (%s, %s).", s.rounds, runtime.NumCPU(), runtime.GOARCH, runtime.Version())
	if s.shrink > 1 {
		text += fmt.Sprintf(" Each load was 1/%d of its size.", s.shrink)
	}
	var noises []float64
	for _, o := range outcomes {
		for _, t := range o.trials {
			noises = append(noises, o.values(t.name, noise)...)
		}
	}
	if len(noises) == 0 {
		return text + "\n"
	}
	loud := slices.DeleteFunc(slices.Clone(noises), func(n float64) bool { return n <= noisy })
	return text + fmt.Sprintf("\nOther programs used %.0f%% of a core in the median run, and over %d%% in %d of %d runs.\n",
		median(noises), noisy, len(loud), len(noises))
}
