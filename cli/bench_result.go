package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/parlor/parlor/internal/bench"
)

// benchResult is what `parlor bench` prints. The waits at its top level are the opponent's.
type benchResult struct {
	Rooms          int     `json:"rooms"`
	Connections    int     `json:"connections"`
	Seconds        float64 `json:"seconds"`
	Moves          int     `json:"moves"`
	MovesPerSecond float64 `json:"moves_per_second"`
	benchWaits
	LastSpectator *benchWaits    `json:"last_spectator,omitempty"`
	Errors        int            `json:"errors"`
	ErrorsByKind  map[string]int `json:"errors_by_kind"`
}

type benchWaits struct {
	P50 float64 `json:"p50_ms"`
	P99 float64 `json:"p99_ms"`
	Max float64 `json:"max_ms"`
}

func (f benchCommand) result(report bench.Report) benchResult {
	result := benchResult{
		Rooms:          f.Rooms,
		Connections:    f.conns(),
		Seconds:        float64(report.Elapsed.Milliseconds()) / 1000,
		Moves:          report.Moves,
		MovesPerSecond: math.Round(report.MovesPerSecond()*10) / 10,
		benchWaits:     inMilliseconds(report.Opponent),
		Errors:         report.ErrorCount(),
		ErrorsByKind:   report.Errors,
	}
	if f.Spectators > 0 {
		result.LastSpectator = new(inMilliseconds(report.LastSpectator))
	}
	return result
}

func (r benchResult) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "rooms\t%d\nconnections\t%d\n", r.Rooms, r.Connections)
	fmt.Fprintf(table, "moves\t%d in %.1f s\nmoves a second\t%.1f\n", r.Moves, r.Seconds, r.MovesPerSecond)
	fmt.Fprintf(table, "to the opponent\t%v\n", r.cells())
	if r.LastSpectator != nil {
		fmt.Fprintf(table, "to the last spectator\t%v\n", r.LastSpectator.cells())
	}
	fmt.Fprintf(table, "errors\t%d\n", r.Errors)
	for _, kind := range slices.Sorted(maps.Keys(r.ErrorsByKind)) {
		fmt.Fprintf(table, "  %s\t%d\n", kind, r.ErrorsByKind[kind])
	}
	return table.Flush()
}

func (w benchWaits) cells() string {
	return fmt.Sprintf("p50 %.2f ms\tp99 %.2f ms\tmax %.2f ms", w.P50, w.P99, w.Max)
}

func inMilliseconds(w bench.Waits) benchWaits {
	return benchWaits{milliseconds(w.P50), milliseconds(w.P99), milliseconds(w.Max)}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
