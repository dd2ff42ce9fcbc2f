package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

// measured is an outcome of one row, in which Parlor and Colyseus had these values round by round.
func measured(r row, ours, theirs []float64) []outcome {
	r.against = colyseus
	o := outcome{load{"closed", sideBySide(nil, parlor, colyseus), []row{r}}, map[string][]figures{}}
	for name, values := range map[string][]float64{parlor: ours, colyseus: theirs} {
		for _, value := range values {
			o.runs[name] = append(o.runs[name], figures{r.figure: value})
		}
	}
	return []outcome{o}
}

func TestTableComparesRoundWithRound(t *testing.T) {
	for name, c := range map[string]struct {
		row          row
		ours, theirs []float64
		want         string
	}{
		"the median of ratios, not the ratio of medians": {
			row{figure: movesPerSecond}, []float64{20000, 33000, 60000}, []float64{10000, 30000, 20000},
			"| Parlor: 33,000 | Colyseus: 20,000 | **2×** (1.1 to 3) | better |",
		},
		"more CPU is worse": {
			row{figure: cpuForMove}, []float64{60, 80}, []float64{40, 40},
			"| Parlor: 70 µs | Colyseus: 40 µs | **1.75×** (1.5 to 2) | worse |",
		},
		"rounds that disagree claim no side": {
			row{figure: opponentP50}, []float64{0.9, 0.8, 1.1}, []float64{1, 1, 1},
			"| **0.9×** (0.8 to 1.1) | level |",
		},
	} {
		if got := table(measured(c.row, c.ours, c.theirs)); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %s in\n%s", name, c.want, got)
		}
	}
}

func TestTableLeavesOutARowWithOneSide(t *testing.T) {
	if got := table(measured(row{figure: cpuForMove}, []float64{60}, nil)); strings.Contains(got, "closed") {
		t.Errorf("got\n%s", got)
	}
}

func TestEveryRowIsAgainstATrialOfItsLoad(t *testing.T) {
	for _, l := range allLoads {
		others := map[string]bool{"": true}
		for _, trial := range l.trials[1:] {
			others[trial.name] = true
		}
		for _, r := range l.rows {
			if !others[r.against] {
				t.Errorf("%s has no trial named %q", l.name, r.against)
			}
		}
	}
}

func TestChartBarsAreInProportion(t *testing.T) {
	var svg struct {
		Bars []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"g>g>rect"`
	}
	drawn := chart(measured(row{figure: cpuForMove, charted: true}, []float64{10}, []float64{40}))
	if err := xml.Unmarshal([]byte(drawn), &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Bars) != 2 || svg.Bars[0].Width != longestBar/4 || svg.Bars[1].Width != longestBar {
		t.Errorf("bars for 10 and 40 are %v", svg.Bars)
	}
}
